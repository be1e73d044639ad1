// The card and the game in hand.
import type { EntryForm, Grids } from "../engine/protocol.js";
import { upTo } from "./lists.js";

/** In a grid of numbers, a cell that has one, though which is not known. */
export const UNKNOWN = -1;

/** What a glance tells of a card. */
export interface Counts {
  crystals: number | null;
  colours: number | null;
}

export const UNCOUNTED: Counts = { crystals: null, colours: null };

/** What is to be taken as it stands, though no real card is like it. A file, a link or the player said so. */
export interface Vouched {
  colours: boolean;
  numbers: boolean;
}

/** What has been typed or tapped of a game's result, and is not in the log yet. */
export type Typed = Partial<EntryForm> & { odds?: string[] };

/** The form can correct what was tapped on the board. The later word counts, so a move drops those corrections. */
export function afterMove(typed: Typed): Typed {
  return Object.fromEntries(Object.entries(typed).filter(([name]) => !["card", "balls", "raised"].includes(name)));
}

export interface Hand extends Grids {
  counts: Counts;
  vouched: Vouched;
  balls: number[];
  /** The chest that the player saw each odds-up raise, or 0. */
  raised: number[];
  /** Whether more strokes may follow, as when crystals are painted over a base colour. */
  isPainting: boolean;
  typed: Typed;
  /** When its colours were read from a picture. A cell with no colour is then a doubtful one. */
  pictured?: number;
}

export interface Cell {
  row: number;
  column: number;
}

export function handOf({ colours, numbers }: Grids): Hand {
  const vouched = { colours: false, numbers: false };
  return { colours, numbers, counts: UNCOUNTED, vouched, balls: [], raised: [], isPainting: false, typed: {} };
}

export function hasResult({ typed }: Hand): boolean {
  return Object.keys(typed).length > 0;
}

/** Whether it holds anything of a game, beyond its card. */
export function isInPlay(hand: Hand): boolean {
  return hand.balls.length > 0 || hasResult(hand);
}

/** A card from a file or a link is whole as it came, even with holes or without some of the wheel's numbers. */
export function openedHand(grids: Grids, pockets: number): Hand {
  const lacksNumbers = hasNumbers(grids) && missingNumbers(grids, pockets).length > unknowns(grids);
  return { ...handOf(grids), vouched: { colours: true, numbers: lacksNumbers } };
}

export function emptyHand({ width, height }: { width: number; height: number }): Hand {
  const grid = () => Array.from({ length: height }, () => Array<number>(width).fill(0));
  return handOf({ colours: grid(), numbers: grid() });
}

export function isBlank({ colours }: Grids): boolean {
  return !colours.flat().some(Boolean);
}

export function hasNumbers({ numbers }: Grids): boolean {
  return numbers.flat().some(Boolean);
}

/** The wheel's numbers that are not on the card yet. */
export function missingNumbers({ numbers }: Grids, pockets: number): number[] {
  const placed = new Set(numbers.flat());
  return upTo(pockets).filter((number) => !placed.has(number));
}

/** How many cells have a number that is not known. An erased cell is no part of the card. */
export function unknowns({ colours, numbers }: Grids): number {
  const painted = colours.flat();
  return numbers.flat().filter((number, cell) => number === UNKNOWN && painted[cell] !== 0).length;
}

export function unpainted({ colours }: Grids): number {
  return colours.flat().filter((colour) => colour === 0).length;
}

/** A copy of a grid with one cell changed. */
export function withCell(grid: number[][], { row, column }: Cell, value: number): number[][] {
  const changed = grid.map((cells) => [...cells]);
  changed[row][column] = value;
  return changed;
}
