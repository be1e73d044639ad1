// Importing games, settling those that clash with the log's, and undoing it all.
import { signal } from "@preact/signals";
import { askSurely } from "../engine/engine.js";
import type { Imported } from "../engine/protocol.js";
import { type Choice, type Clash, type Sorted, dated, settle, sorted } from "../state/arrival.js";
import { type Edit, type Game, importGames, reversed } from "../state/log.js";
import { commit, entries, log, newGame } from "./log.js";

export interface Import {
  /** All that it has done to the log so far. */
  edit: Edit;
  known: number;
  /** Those that the player has yet to settle. Until then the log's games stand. */
  clashes: Clash[];
  notes: string[];
}

/** It outlasts a change of screen, so that it can still be undone. */
export const lastImport = signal<Import | null>(null);

export function sortOut(games: Game[]): Sorted {
  const arrival = { log: entries.value.map(dated), games: games.map(({ entry }) => dated(entry)) };
  return sorted(log.value, games, askSurely("repeats", arrival));
}

export function importFile({ games, notes }: Imported): void {
  const { fresh, known, clashes } = sortOut(games.map(newGame));
  const edit = importGames(fresh);
  commit(edit);
  lastImport.value = { edit, known, clashes, notes };
}

export function choose(settled: Clash[], choice: Choice): void {
  const last = lastImport.value;
  if (!last) return;
  const edit = settle(settled, choice);
  commit(edit);
  lastImport.value = {
    ...last,
    edit: { ...edit, changes: [...last.edit.changes, ...edit.changes] },
    known: last.known + (choice === "old" ? settled.length : 0),
    clashes: last.clashes.filter((clash) => !settled.includes(clash)),
  };
}

export function undoImport(): void {
  if (lastImport.value) commit(reversed(lastImport.value.edit));
  lastImport.value = null;
}
