// The games that the player has recorded.
import type { Calendar, Entry } from "../engine/protocol.js";
import { dateOf } from "./time.js";

export interface Game {
  /** It never changes, and ids sort in the order in which the games entered the log. */
  id: string;
  /** When it entered the log, in milliseconds. It stands in for a date that cannot be read. */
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
  game_id: null,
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

export function gameOf(id: string, entry: Entry, time: number): Game {
  return { id, time, entry };
}

/** What an export knows it by. */
export function gameIdOf({ id, entry }: Game): string {
  return entry.game_id ?? `mm-${id.replace(/[^a-z\d]/gi, "")}`;
}

export function exported(game: Game): Entry {
  return { ...game.entry, game_id: gameIdOf(game) };
}

export function inOrder(games: Game[]): Log {
  return [...games].sort((one, other) => (one.id < other.id ? -1 : 1));
}

/** Games of one time stand in the reverse of the log's order. */
export function latestFirst(log: Log, { spelt }: Calendar): Game[] {
  const dated = log.map((game, place) => ({ game, date: spelt[place] ?? dateOf(game.time) }));
  dated.sort((one, other) => Number(one.date > other.date) - Number(one.date < other.date));
  return dated.map(({ game }) => game).reverse();
}

export function record(game: Game): Edit {
  return { label: "record", changes: [{ id: game.id, before: null, after: game }] };
}

export function mend(game: Game, entry: Entry): Edit {
  return { label: "mend", changes: [{ id: game.id, before: game, after: { ...game, entry } }] };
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
