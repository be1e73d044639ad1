// The log, cut into visits to the arcade.
import type { Calendar, Entry } from "../engine/protocol.js";
import { sum } from "./lists.js";
import type { Game, Log } from "./log.js";

export interface Evening {
  /** In the order played. There is at least one. */
  games: Game[];
  isDated: boolean;
}

/** The latest first. The undated games still come last, so that an import does not pass for tonight's play. */
export function eveningsOf(log: Log, { evenings, spelt }: Calendar): Evening[] {
  const all = evenings.map((places) => ({
    games: places.map((place) => log[place]),
    isDated: spelt[places[0]] !== null,
  }));
  return [...all.filter(({ isDated }) => isDated).reverse(), ...all.filter(({ isDated }) => !isDated)];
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
