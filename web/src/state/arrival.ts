// Games that arrive at the log, from a file or from the record form. The engine says which it holds already.
import type { Difference, Entry, Verdict } from "../engine/protocol.js";
import { type Edit, type Game, type Log, gameIdOf, mend, record } from "./log.js";
/** A game that the log holds in another form. */
export interface Clash {
  known: Game;
  arriving: Game;
  /** The known game's entry, if the arriving one is preferred. */
  amended: Entry;
  differences: Difference[];
  /** If not, they share only their time. */
  isSure: boolean;
}

export type Choice = "old" | "new" | "both";

export interface Sorted {
  fresh: Game[];
  /** How many tell nothing new. */
  known: number;
  /** Those with no id that equal logged games in time and contents. Only the player knows if they are the same. */
  alike: Game[];
  clashes: Clash[];
}

/** There is a verdict for each of the games. */
export function sorted(log: Log, games: Game[], verdicts: Verdict[]): Sorted {
  const all = [...log, ...games];
  const clashes = verdicts.flatMap((verdict, index) => {
    if (verdict.is !== "different") return [];
    const { place, amended, differences, is_sure } = verdict;
    return { known: all[place], arriving: games[index], amended, differences, isSure: is_sure };
  });
  const that = (is: Verdict["is"]) => games.filter((_, index) => verdicts[index].is === is);
  return { fresh: that("new"), known: that("known").length, alike: that("alike"), clashes };
}

/** An id stands for one game, so a second game must not keep the first one's. */
function asAnother(game: Game, known: Game): Game {
  return game.entry.game_id === gameIdOf(known) ? { ...game, entry: { ...game.entry, game_id: null } } : game;
}

export function settle(clashes: Clash[], choice: Choice): Edit {
  const changes = clashes.flatMap(({ known, arriving, amended }) => {
    if (choice === "old") return [];
    return (choice === "new" ? mend(known, amended) : record(asAnother(arriving, known))).changes;
  });
  return { label: "import", changes };
}
