// The games that the player has recorded.
import type { Entry } from "../engine/protocol.js";
import { readTime } from "./time.js";

export interface Game {
  /** It never changes, and ids sort in the order in which the games entered the log. */
  id: string;
  /** In milliseconds: what its date says or, if that cannot be read, when it entered the log. */
  time: number;
  entry: Entry;
}

/** In the order in which the games entered it. */
export type Log = readonly Game[];

/** One game before and after an edit. Null is "not in the log". */
export interface Change {
  id: string;
  before: Game | null;
  after: Game | null;
}

/** What the player did to the log. Its reverse undoes it, whatever other tabs have added since. */
export interface Edit {
  label: "record" | "mend" | "delete" | "import" | "clear";
  changes: Change[];
}

export const NOTHING_SEEN: Entry = {
  date: "",
  card: null,
  crystals: null,
  colours: null,
  balls: null,
  chests: null,
  raised: null,
  chest_odds: null,
  bet: null,
  win: null,
};

export function gameOf(id: string, entry: Entry, now: number): Game {
  return { id, time: readTime(entry.date) ?? now, entry };
}

export function inOrder(games: Game[]): Log {
  return [...games].sort((one, other) => (one.id < other.id ? -1 : 1));
}

/** Games of one time stand in the reverse of the log's order. */
export function latestFirst(log: Log): Game[] {
  return [...log].reverse().sort((one, other) => other.time - one.time);
}

export function record(game: Game): Edit {
  return { label: "record", changes: [{ id: game.id, before: null, after: game }] };
}

export function mend(game: Game, entry: Entry): Edit {
  const after = entry.date === game.entry.date ? { ...game, entry } : gameOf(game.id, entry, game.time);
  return { label: "mend", changes: [{ id: game.id, before: game, after }] };
}

export function remove(game: Game): Edit {
  return { label: "delete", changes: [{ id: game.id, before: game, after: null }] };
}

export function clear(log: Log): Edit {
  return { label: "clear", changes: log.flatMap((game) => remove(game).changes) };
}

export function importGames(games: Game[]): Edit {
  return { label: "import", changes: games.flatMap((game) => record(game).changes) };
}

export function reversed({ label, changes }: Edit): Edit {
  return { label, changes: changes.map(({ id, before, after }) => ({ id, before: after, after: before })) };
}

export function applied(log: Log, { changes }: Edit): Log {
  const changed = new Set(changes.map(({ id }) => id));
  const kept = log.filter(({ id }) => !changed.has(id));
  return inOrder([...kept, ...changes.flatMap(({ after }) => after ?? [])]);
}
