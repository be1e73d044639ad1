// What goes into the log of the game in hand. It is only what the player gave: a prediction would confirm itself.
import type { Entry } from "../engine/protocol.js";
import { UNSEEN } from "./game.js";
import type { Counts } from "./hand.js";
import { upTo } from "./lists.js";
import { NOTHING_SEEN } from "./log.js";
import { dateOf } from "./time.js";

/** A game whose balls were not followed to the end. Two may share a minute, so its time has its seconds. */
export function unfollowed(card: string | null, counts: Counts, now: number): Entry {
  const seconds = String(new Date(now).getSeconds()).padStart(2, "0");
  return { ...NOTHING_SEEN, ...(card ? { card } : counts), date: `${dateOf(now)}:${seconds}` };
}

/** A chest for each of a game's odds-ups, or null if the player saw none of them. */
export function raisedSeen(raised: number[], oddsUps: number): number[] | null {
  const chests = upTo(oddsUps).map((ordinal) => raised[ordinal - 1] ?? UNSEEN);
  return chests.some((chest) => chest !== UNSEEN) ? chests : null;
}
