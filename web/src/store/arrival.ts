// Importing games, settling those that clash with the log's, and undoing it all.
import { computed, effect, signal, untracked } from "@preact/signals";
import { askSurely } from "../engine/engine.js";
import { Errand, wantedFor } from "../engine/errand.js";
import { Lane } from "../engine/lane.js";
import type { Entry, Imported, Verdict } from "../engine/protocol.js";
import { type Choice, type Clash, type Sorted, settle, sorted } from "../state/arrival.js";
import {
  type Change,
  type Edit,
  type Game,
  type Log,
  exported,
  gameIdOf,
  importGames,
  reversed,
} from "../state/log.js";
import { areAlike } from "../state/merge.js";
import { nowAt } from "../state/time.js";
import { t } from "../words.js";
import { readDates } from "./calendar.js";
import { commit, log, newGame } from "./log.js";
import { toast } from "./toast.js";

export interface Import {
  /** All that it has done to the log so far. */
  edit: Edit;
  known: number;
  /** The player has yet to settle these. Until then the log's games stand. */
  alike: Game[];
  clashes: Clash[];
  notes: string[];
}

/** It outlasts a change of screen, so that it can still be undone. */
export const lastImport = signal<Import | null>(null);

/** The file that is being read, or was refused. The reading outlasts a change of screen too. */
export const arrivingFile = signal<Uint8Array | null>(null);
const reading = new Errand<"read_log">(new Lane());
const wanted = computed(() => {
  const file = arrivingFile.value;
  return wantedFor(file && { ask: "read_log", question: null, file });
});
export const importJob = computed(() => reading.job(wanted.value));

export function followImports(): void {
  effect(() => reading.ask(wanted.value));
  effect(() => {
    const { answer } = importJob.value;
    if (!answer) return;
    arrivingFile.value = null;
    untracked(() => importFile(answer));
  });
}

function verdictsOn(games: Entry[], held: Log): Verdict[] {
  const log = held.map(({ entry }) => entry);
  return askSurely("repeats", { log, ids: held.map(gameIdOf), games, now: nowAt(Date.now()) });
}

/** `typed` has each game with its date as it came. */
export function sortOut(games: Game[], typed = games.map(({ entry }) => entry)): Sorted {
  return sorted(log.value, games, verdictsOn(typed, log.value));
}

function importFile({ games, notes }: Imported): void {
  // A date with no year would come to mean another day.
  const dates = readDates(games.map(({ date }) => date));
  const respelt = games.map((entry, place) => newGame({ ...entry, date: dates.spelt[place] ?? entry.date }));
  const { fresh, known, alike, clashes } = sortOut(respelt, games);
  const edit = importGames(fresh);
  commit(edit);
  lastImport.value = { edit, known, alike, clashes, notes: [...dates.notes, ...notes] };
}

/** Deletes games, and gives the way to bring back those that no import has brought back meanwhile. */
export function takeOut(edit: Edit): () => void {
  commit(edit);
  const left = new Set(log.value.map(({ id }) => id));
  return () => {
    const deleted = edit.changes.flatMap(({ before }) => before ?? []);
    const addedSince = log.value.filter(({ id }) => !left.has(id));
    const verdicts = verdictsOn(deleted.map(exported), addedSince);
    commit(reversed({ ...edit, changes: edit.changes.filter((_, place) => verdicts[place].is === "new") }));
  };
}

/** Adds an answer of the player's to the last import. `known` more games have proved to be in the log. */
function extendImport(last: Import, edit: Edit, known: number, left: Partial<Import>): void {
  commit(edit);
  const changes = [...last.edit.changes, ...edit.changes];
  lastImport.value = { ...last, ...left, edit: { ...edit, changes }, known: last.known + known };
}

export function choose(settled: Clash[], choice: Choice): void {
  const last = lastImport.value;
  if (!last) return;
  const clashes = last.clashes.filter((clash) => !settled.includes(clash));
  extendImport(last, settle(settled, choice), choice === "old" ? settled.length : 0, { clashes });
}

export function settleAlike(areDifferent: boolean): void {
  const last = lastImport.value;
  if (!last) return;
  const added = areDifferent ? last.alike : [];
  extendImport(last, importGames(added), last.alike.length - added.length, { alike: [] });
}

/** A game that the player has mended since is theirs, and stays. */
export function undoImport(): void {
  if (!lastImport.value) return;
  const { label, changes: steps } = lastImport.value.edit;
  // A game that the import added and then changed is undone in one step.
  const byId = new Map<string, Change>();
  for (const step of steps) byId.set(step.id, { ...step, ...byId.get(step.id), after: step.after });
  const changes = [...byId.values()];
  const games = new Map(log.value.map((game) => [game.id, game]));
  const mended = changes.filter(({ id, after }) => games.has(id) && !areAlike(after, games.get(id) ?? null));
  commit(reversed({ label, changes: changes.filter((change) => games.has(change.id) && !mended.includes(change)) }));
  lastImport.value = null;
  const count = mended.length;
  if (count > 0) toast(t(`Games kept, since you mended them: ${count}.`, `あとで直した${count}ゲームは残しました。`));
}
