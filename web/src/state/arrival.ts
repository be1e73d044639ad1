// Games that arrive at the log, from a file or from the record form. The engine says which it holds already.
import type { Difference, Entry, Verdict } from "../engine/protocol.js";
import { type Edit, type Game, type Log, mend, record } from "./log.js";
/** A game that the log holds in another form. */
export interface Clash {
  known: Game;
  arriving: Game;
  /** The known game's entry, if the arriving one is preferred. */
  amended: Entry;
  differences: Difference[];
  /** If not, they may be two games. */
  isSure: boolean;
}

export type Choice = "old" | "new" | "both";

export interface Sorted {
  fresh: Game[];
  /** How many tell nothing new. */
  known: number;
  clashes: Clash[];
}

/** There is a verdict for each of the games. */
export function sorted(log: Log, games: Game[], verdicts: Verdict[]): Sorted {
  const clashes = verdicts.flatMap((verdict, index) => {
    if (verdict.is !== "different") return [];
    const { place, amended, differences, is_sure } = verdict;
    return { known: log[place], arriving: games[index], amended, differences, isSure: is_sure };
  });
  const fresh = games.filter((_, index) => verdicts[index].is === "new");
  return { fresh, known: games.length - fresh.length - clashes.length, clashes };
}

export function settle(clashes: Clash[], choice: Choice): Edit {
  const changes = clashes.flatMap(({ known, arriving, amended }) => {
    if (choice === "old") return [];
    return (choice === "new" ? mend(known, amended) : record(arriving)).changes;
  });
  return { label: "import", changes };
}
