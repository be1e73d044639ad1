// The card and the game in hand.
import type { Grids } from "../engine/protocol.js";

/** What a glance tells of a card. */
export interface Counts {
  crystals: number | null;
  colours: number | null;
}

export const UNCOUNTED: Counts = { crystals: null, colours: null };

export interface Hand extends Grids {
  counts: Counts;
  balls: number[];
  /** The chest that the player saw each odds-up raise, or 0. */
  raised: number[];
}

export interface Cell {
  row: number;
  column: number;
}

export function handOf({ colours, numbers }: Grids): Hand {
  return { colours, numbers, counts: UNCOUNTED, balls: [], raised: [] };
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

export function unpainted({ colours }: Grids): number {
  return colours.flat().filter((colour) => colour === 0).length;
}

/** A copy of a grid with one cell changed. */
export function withCell(grid: number[][], { row, column }: Cell, value: number): number[][] {
  const changed = grid.map((cells) => [...cells]);
  changed[row][column] = value;
  return changed;
}
