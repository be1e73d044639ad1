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

/** Oldest first. */
export type Log = readonly Game[];

/** One game before and after an edit. Null is "not in the log". */
export interface Change {
  id: string;
  before: Game | null;
  after: Game | null;
}

/** What the player did to the log. Its reverse undoes it, whatever other tabs have added since. */
export interface Edit {
  label: "record" | "mend" | "delete" | "import";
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

/** Games that the log already has are left out, so that importing twice does no harm. */
export function importGames(log: Log, games: Game[]): Edit {
  const identity = ({ entry }: Game) => JSON.stringify({ ...NOTHING_SEEN, ...entry });
  const known = new Set(log.map(identity));
  const fresh = games.filter((game) => !known.has(identity(game)));
  return { label: "import", changes: fresh.map((game) => ({ id: game.id, before: null, after: game })) };
}

export function reversed({ label, changes }: Edit): Edit {
  return { label, changes: changes.map(({ id, before, after }) => ({ id, before: after, after: before })) };
}

export function applied(log: Log, { changes }: Edit): Log {
  const changed = new Set(changes.map(({ id }) => id));
  const kept = log.filter(({ id }) => !changed.has(id));
  return inOrder([...kept, ...changes.flatMap(({ after }) => after ?? [])]);
}
