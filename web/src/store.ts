// What the page keeps: preferences, the card and game in hand, and the log. docs/phone.md gives the format.
import type { Entry, Grids } from "./protocol.js";
import { keys, read, write } from "./storage.js";
import type { Lang } from "./words.js";

export interface Preferences {
  /** Null follows the browser. */
  lang: Lang | null;
  /** A rules file. */
  rules: string;
  bet: number | null;
}

/** A card, and the game so far. */
export interface Hand extends Grids {
  balls: number[];
  raised: number[];
}

export interface Logged {
  key: string;
  game: Entry;
}

export const DEFAULT_RULES = "{}";
const GAME = "game:";
const CELLS = ["date", "card", "balls", "chests", "raised", "bet", "win"] as const;

export function preferences(): Preferences {
  const saved = read<Preferences>("localStorage", "preferences", (value) => typeof value.rules === "string");
  return saved ?? { lang: null, rules: DEFAULT_RULES, bet: null };
}

export function prefer(changes: Partial<Preferences>): void {
  write("localStorage", "preferences", { ...preferences(), ...changes });
}

function isHand({ colours, numbers, balls, raised }: Hand): boolean {
  const isRow = (row: number[]) => row.length === colours[0].length && row.every(Number.isInteger);
  const isGrid = (grid: number[][]) => grid.length > 0 && grid.length === colours.length && grid.every(isRow);
  return isGrid(colours) && isGrid(numbers) && [...balls, ...raised].every(Number.isInteger);
}

/** A tab keeps its own through a reload, and a new tab takes up the last one. */
export function savedHand(): Hand | null {
  const [own, last] = (["sessionStorage", "localStorage"] as const).map((area) => read(area, "hand", isHand));
  return own ?? last;
}

export function saveHand(hand: Hand): void {
  write("sessionStorage", "hand", hand);
  write("localStorage", "hand", hand);
}

/** Oldest first. */
export function loggedGames(): Logged[] {
  const isEntry = (game: Entry) => CELLS.every((cell) => typeof game[cell] === "string");
  return keys(GAME).flatMap((key) => {
    const game = read("localStorage", key, isEntry);
    return game ? [{ key, game }] : [];
  });
}

let keysMade = 0;

/** Each game has a key of its own, so that two tabs cannot write over each other's. Keys sort by time. */
export function newKey(): string {
  return `${GAME}${Date.now()}-${String(keysMade++).padStart(6, "0")}-${Math.random().toString(36).slice(2, 8)}`;
}

/** Null deletes the game. Says whether it is saved. */
export function logGame(key: string, game: Entry | null): boolean {
  return write("localStorage", key, game);
}

/** The same for games whose every cell is the same. */
export function identity(game: Entry): string {
  return JSON.stringify(CELLS.map((cell) => game[cell]));
}
