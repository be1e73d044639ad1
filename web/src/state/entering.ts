// Entering a card with one thumb: its counts, then its colours by dragging. numbering.ts has the last step.
import type { Known } from "../engine/protocol.js";
import { type Cell, type Counts, type Hand, UNCOUNTED, hasNumbers, isBlank, unpainted, withCell } from "./hand.js";

/** Counting, a colour, 0 to erase, or placing numbers. */
export type Tool = "counts" | number | "numbers";

export const ERASER = 0;
const FIRST_COLOUR = 1;

/** An offer to move a run of numbers on or back by one, after one was skipped or was too many. */
export interface Shift {
  first: number;
  last: number;
  by: 1 | -1;
  /** The card's numbers if it is accepted. */
  numbers: number[][];
}

/** The hand, and how its card is being entered. Undo brings back both. */
export interface Desk {
  hand: Hand;
  tool: Tool;
  /** The number picked on the keypad, or the one after that last placed. */
  cursor: number;
  /** What the last tap did: picked a key, placed a number, named the ringed cell's, or only ringed a cell. */
  lastTap: "picked" | "placed" | "named" | "ringed" | null;
  /** The cell to which a key gives its number. */
  ring: Cell | null;
  /** The cell that has just taken the next number in order. */
  latest: Cell | null;
  /** Whether the player has given a cell its number by a key, and so may well do it again. */
  isNaming: boolean;
  shift: Shift | null;
  /** The count of crystals that painting has contradicted. */
  miscounted: number | null;
}

/** With the tool that the card needs next. */
export function deskOf(hand: Hand): Desk {
  const hasGaps = unpainted(hand) > 0 && !hand.vouched.colours;
  const needsColours = hand.isPainting || (hasGaps && (hand.pictured || !hasNumbers(hand)));
  const tool = isBlank(hand) ? "counts" : needsColours ? FIRST_COLOUR : "numbers";
  const untouched = { lastTap: null, ring: null, latest: null, isNaming: false, shift: null, miscounted: null };
  return { hand, tool, cursor: 1, ...untouched };
}

/** Painting is over once the player turns to anything else. */
export function chooseTool(desk: Desk, tool: Tool): Desk {
  const isDone = desk.hand.isPainting && typeof tool !== "number";
  const hand = isDone ? { ...desk.hand, isPainting: false } : desk.hand;
  return { ...desk, hand, tool, lastTap: null, ring: null, latest: null, shift: null };
}

export function stepOf({ tool }: Desk): Known {
  return typeof tool === "number" ? "colours" : tool;
}

export function chooseStep(desk: Desk, step: Known): Desk {
  if (step === stepOf(desk)) return desk;
  return chooseTool(desk, step === "colours" ? FIRST_COLOUR : step);
}

export function count(desk: Desk, what: keyof Counts, value: number): Desk {
  const { hand } = desk;
  if (hand.counts[what] === value) return desk;
  return { ...desk, hand: { ...hand, counts: { ...hand.counts, [what]: value } } };
}

export function dropCounts(desk: Desk): Desk {
  const { hand } = desk;
  return { ...desk, hand: { ...hand, counts: UNCOUNTED }, miscounted: hand.counts.crystals };
}

/** An erased cell keeps its number, for when it is painted again. */
export function paint(desk: Desk, cell: Cell): Desk {
  const { hand, tool } = desk;
  const colour = hand.colours[cell.row]?.[cell.column];
  if (typeof tool !== "number" || colour === undefined || colour === tool) return desk;
  const colours = withCell(hand.colours, cell, tool);
  const vouched = { ...hand.vouched, colours: false };
  return { ...desk, hand: { ...hand, colours, vouched, isPainting: true } };
}

/** The stroke that fills the last cell leads on to the numbers, unless it only laid a base to paint over. */
export function endStroke(desk: Desk, atStart: Hand, isLayout: boolean): Desk {
  const filledLast = unpainted(atStart) > 0 && unpainted(desk.hand) === 0;
  return filledLast && isLayout ? chooseTool(desk, "numbers") : desk;
}
