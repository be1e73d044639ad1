// The log, cut into visits to the arcade.
import type { Entry } from "../engine/protocol.js";
import { sum } from "./lists.js";
import type { Game, Log } from "./log.js";
import { dayOf, hasClock, readTime, readTimes } from "./time.js";

/** Longer than a break for a meal, and shorter than an arcade's night. */
const LONG_GAP_MS = 5 * 60 * 60 * 1000;

/** What a game's date gives for sure. */
type Dating = "clock" | "day" | "nothing";

export interface Evening {
  /** In the order played. There is at least one. */
  games: Game[];
  isDated: boolean;
}

function datingOf({ entry: { date } }: Game): Dating {
  if (readTime(date) === null) return "nothing";
  return hasClock(date) ? "clock" : "day";
}

/** Any reading of a date such as 3/4/2026 will do to keep its games together. */
function timeOf(game: Game): number {
  return readTimes(game.entry.date).at(0) ?? game.time;
}

function splitAtGaps(games: Game[]): Game[][] {
  const timed = games.map((game) => ({ game, time: timeOf(game) })).sort((one, other) => one.time - other.time);
  const runs: Game[][] = [];
  for (const [place, { game, time }] of timed.entries()) {
    if (place === 0 || time - timed[place - 1].time >= LONG_GAP_MS) runs.push([]);
    runs[runs.length - 1].push(game);
  }
  return runs;
}

/**
 * The latest first. Games with only a day join the evening that began on that day, if just one did. Games with no sure
 * date come last and join no others, so that an import does not pass for tonight's play.
 */
export function eveningsOf(log: Log): Evening[] {
  const runs = (dating: Dating) => splitAtGaps(log.filter((game) => datingOf(game) === dating));
  const dated = runs("clock");
  for (const day of runs("day")) {
    const begun = dated.filter(([first]) => dayOf(first.time) === dayOf(day[0].time));
    if (begun.length === 1) begun[0].unshift(...day);
    else dated.push(day);
  }
  dated.sort(([one], [other]) => other.time - one.time);
  const undated = runs("nothing").reverse();
  return [...dated.map((games) => ({ games, isDated: true })), ...undated.map((games) => ({ games, isDated: false }))];
}

export interface Takings {
  /** Those with both a bet and a win. */
  games: number;
  bet: number;
  win: number;
}

export function takingsOf(entries: Entry[]): Takings {
  const stakes = entries.flatMap(({ bet, win }) => (bet === null || win === null ? [] : { bet, win }));
  return {
    games: stakes.length,
    bet: sum(stakes.map(({ bet }) => bet)),
    win: sum(stakes.map(({ win }) => win)),
  };
}
