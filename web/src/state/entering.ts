// Entering a card with one thumb: colours by dragging, numbers by tapping.
import { type Cell, type Hand, hasNumbers, unpainted, withCell } from "./hand.js";
import { upTo } from "./lists.js";

/** A colour, 0 to erase, or placing numbers. */
export type Tool = number | "numbers";

export const ERASER = 0;
const FIRST_COLOUR = 1;

/** The hand, and how its card is being entered. Undo brings back both. */
export interface Desk {
  hand: Hand;
  tool: Tool;
  /** The number picked on the keypad, or the one after that last placed. */
  cursor: number;
  isPicked: boolean;
}

/** With the tool that the card needs next. */
export function deskOf(hand: Hand): Desk {
  const needsColours = unpainted(hand) > 0 && !hasNumbers(hand);
  return { hand, tool: needsColours ? FIRST_COLOUR : "numbers", cursor: 1, isPicked: false };
}

export function chooseTool(desk: Desk, tool: Tool): Desk {
  return { ...desk, tool, isPicked: false };
}

export function pickNumber(desk: Desk, number: number): Desk {
  return { ...desk, tool: "numbers", cursor: number, isPicked: true };
}

export function paint(desk: Desk, cell: Cell): Desk {
  const { hand, tool } = desk;
  const colour = hand.colours[cell.row]?.[cell.column];
  if (tool === "numbers" || colour === undefined || colour === tool) return desk;
  const colours = withCell(hand.colours, cell, tool);
  const numbers = tool === ERASER ? withCell(hand.numbers, cell, 0) : hand.numbers;
  return { ...desk, hand: { ...hand, colours, numbers } };
}

/** The stroke that fills the last cell leads on to the numbers. */
export function endStroke(desk: Desk, atStart: Hand): Desk {
  const filledLast = unpainted(atStart) > 0 && unpainted(desk.hand) === 0;
  return filledLast ? chooseTool(desk, "numbers") : desk;
}

/** The wheel's numbers that are not on the card yet. */
export function missingNumbers({ numbers }: Hand, pockets: number): number[] {
  const placed = new Set(numbers.flat());
  return upTo(pockets).filter((number) => !placed.has(number));
}

/** The number that a tap would put down. */
export function nextNumber({ hand, cursor, isPicked }: Desk, pockets: number): number | null {
  if (isPicked) return cursor;
  const missing = missingNumbers(hand, pockets);
  return missing.find((number) => number >= cursor) ?? missing[0] ?? null;
}

/** A tap puts down the next number, or takes up the one that is there so that the next tap can put it right. */
export function placeNumber(desk: Desk, cell: Cell, pockets: number): Desk {
  const { hand } = desk;
  if (!hand.colours[cell.row]?.[cell.column]) return desk;
  const there = hand.numbers[cell.row][cell.column];
  const next = nextNumber(desk, pockets);
  const takesUp = there !== 0 && (!desk.isPicked || there === next);
  if (takesUp) return withNumbers(desk, withCell(hand.numbers, cell, 0), there);
  if (next === null) return desk;
  const lifted = hand.numbers.map((row) => row.map((number) => (number === next ? 0 : number)));
  return withNumbers(desk, withCell(lifted, cell, next), next + 1);
}

function withNumbers(desk: Desk, numbers: number[][], cursor: number): Desk {
  return { ...desk, hand: { ...desk.hand, numbers }, cursor, isPicked: false };
}
