// The forms in which things are stored, and the migrations from each earlier one. docs/phone.md describes them.
//
// An item is migrated each time it is read, and is written in the new form only when the player changes it. So a
// migration cannot be cut short, and needs no room.
import type { Language } from "../engine/protocol.js";
import { type Corners, scaled } from "../state/frame.js";
import { type Hand, UNCOUNTED, handOf, hasNumbers } from "../state/hand.js";
import { type Game, NOTHING_SEEN, gameOf } from "../state/log.js";

export interface Format<Value> {
  /** The first takes a value of version 1 to version 2, and so on. Each may throw if the value is damaged. */
  migrations: ((value: never, key: string) => unknown)[];
  /** Gives a value of the latest version any fields added since it was stored, or null if it is damaged. */
  complete(value: Value): Value | null;
}

export function encode<Value>(format: Format<Value>, value: Value): string {
  return JSON.stringify({ version: format.migrations.length + 1, value });
}

/** Null if the item is damaged, or from a later release. */
export function decode<Value>(format: Format<Value>, key: string, text: string): Value | null {
  try {
    const { version, value } = JSON.parse(text) as { version: number; value: unknown };
    const isKnown = Number.isInteger(version) && version >= 1 && version <= format.migrations.length + 1;
    if (!isKnown) return null;
    const migrated = format.migrations.slice(version - 1).reduce((old, migrate) => migrate(old as never, key), value);
    return format.complete(migrated as Value);
  } catch {
    return null;
  }
}

export interface Preferences {
  /** Null follows the browser. */
  lang: Language | null;
  /** A rules file. */
  rules: string;
  bet: number | null;
  /** The id of the newest game that an export has held. */
  exported: string | null;
}

export const USUAL_PREFERENCES: Preferences = { lang: null, rules: "{}", bet: null, exported: null };

export const PREFERENCES: Format<Preferences> = {
  migrations: [],
  complete: (stored) => (typeof stored.rules === "string" ? { ...USUAL_PREFERENCES, ...stored } : null),
};

export const HAND: Format<Hand> = {
  migrations: [],
  complete(hand) {
    const { colours, numbers, balls, raised } = hand;
    const isRow = (row: number[]) => row.length === colours[0].length && row.every(Number.isInteger);
    const isGrid = (grid: number[][]) => grid.length > 0 && grid.length === colours.length && grid.every(isRow);
    const isWhole = isGrid(colours) && isGrid(numbers) && [...balls, ...raised].every(Number.isInteger);
    // A game that an earlier release began goes on with the card as it stood.
    const isBegun = balls.length > 0;
    const vouched = hand.vouched ?? { colours: isBegun, numbers: isBegun && hasNumbers(hand) };
    const counts = { ...UNCOUNTED, ...hand.counts };
    return isWhole ? { ...handOf(hand), ...hand, counts, vouched } : null;
  },
};

/** A shared card as the reader has left it, and the part of the address from its `#`. */
export const VISIT: Format<{ hash: string; hand: Hand }> = {
  migrations: [],
  complete(visit) {
    const hand = HAND.complete(visit.hand);
    return hand && { ...visit, hand };
  },
};

/** Where the player put the card in the last picture of a size, in shares of its sides. */
interface Framed {
  size: string;
  corners: Corners;
}

/** Version 1 gave pixels, of the picture scaled to at most 1,000 a side. */
function inShares({ size, corners }: Framed): Framed {
  const [width, height] = size.split("x").map(Number);
  const shrunk = Math.max(1, width / 1000, height / 1000);
  return { size, corners: scaled(corners, shrunk / width, shrunk / height) };
}

/** The latest comes first. */
export const FRAMES: Format<Framed[]> = {
  migrations: [(frames: Framed[]) => frames.map(inShares)],
  complete(frames) {
    const isSpot = (spot: number[]) => spot.length === 2 && spot.every((place) => Number.isFinite(place));
    return frames.every(({ corners }) => corners.length === 4 && corners.every(isSpot)) ? frames : null;
  },
};

/** A game's key is this and its id. */
export const GAME_KEY = "game:";

/** Version 1 stored the text of a row's cells, under a key that begins with the time of storing. */
type Row = Record<"date" | "card" | "balls" | "chests" | "raised" | "bet" | "win", string>;

function gameFromRow(row: Row, key: string): Game {
  const id = key.slice(GAME_KEY.length);
  const numbers = (cell: string) => (cell.match(/\d+/g) ?? []).map(Number);
  const chests = (cell: string) => (cell === "" ? null : numbers(cell));
  const entry = {
    ...NOTHING_SEEN,
    date: row.date,
    card: row.card,
    balls: row.balls.split("/").map(numbers),
    chests: chests(row.chests),
    raised: chests(row.raised),
    bet: numbers(row.bet)[0] ?? null,
    win: numbers(row.win)[0] ?? null,
  };
  return gameOf(id, entry, numbers(id)[0] ?? 0);
}

export const GAME: Format<Game> = {
  migrations: [gameFromRow],
  complete(game) {
    const entry = { ...NOTHING_SEEN, ...game.entry };
    const isCount = (value: unknown) => value === null || (Number.isInteger(value) && Number(value) >= 0);
    const counts = [entry.crystals, entry.colours, entry.bet, entry.win];
    const lists = [...(entry.balls ?? []), entry.chests ?? [], entry.raised ?? []];
    const isWhole =
      typeof game.id === "string" &&
      Number.isFinite(game.time) &&
      typeof game.entry.date === "string" &&
      [entry.card, entry.game_id].every((text) => typeof (text ?? "") === "string") &&
      [counts, ...lists].every((list) => list.every(isCount)) &&
      (entry.chest_odds ?? []).every(Number.isFinite);
    // Earlier releases left the win empty beside "no chest", which an export's reader takes for 0.
    if (entry.bet !== null && entry.chests?.length === 0) entry.win ??= 0;
    return isWhole ? { ...game, entry } : null;
  },
};
