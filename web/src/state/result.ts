// What goes into the log of the game in hand. It is only what the player gave: a prediction would confirm itself.
import { UNSEEN } from "./game.js";
import { upTo } from "./lists.js";
import { dateOf } from "./time.js";

/** Two games whose balls were not followed to the end may share a minute, so their time has its seconds. */
export function dateToLog(now: number, isOver: boolean): string {
  const seconds = String(new Date(now).getSeconds()).padStart(2, "0");
  return isOver ? dateOf(now) : `${dateOf(now)}:${seconds}`;
}

/** A chest for each of a game's odds-ups, or null if the player saw none of them. */
export function raisedSeen(raised: number[], oddsUps: number): number[] | null {
  const chests = upTo(oddsUps).map((ordinal) => raised[ordinal - 1] ?? UNSEEN);
  return chests.some((chest) => chest !== UNSEEN) ? chests : null;
}
