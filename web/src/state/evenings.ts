// The log, cut into visits to the arcade.
import type { Calendar } from "../engine/protocol.js";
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
