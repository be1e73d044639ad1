// Placing a card's numbers: cells in order, a key and then its cell, or a cell and then its key.
import { type Desk, type Shift, chooseTool } from "./entering.js";
import { type Cell, UNKNOWN, missingNumbers, unknowns, withCell } from "./hand.js";

export function ringedNumber({ hand, ring }: Desk): number {
  return ring ? hand.numbers[ring.row][ring.column] : 0;
}

/** The number that a tap on an empty cell would put down. */
export function nextNumber(desk: Desk, pockets: number): number | null {
  if (desk.lastTap === "picked") return desk.cursor;
  const missing = missingNumbers(desk.hand, pockets);
  // The numbers that are left belong to the cells marked "?".
  if (missing.length > 0 && missing.length <= unknowns(desk.hand)) return null;
  const moving = desk.lastTap === "ringed" ? Math.max(0, ringedNumber(desk)) : 0;
  return missing.find((number) => number >= desk.cursor) ?? missing[0] ?? (moving || null);
}

/** A tap never takes a number off, so a double tap does no harm. */
export function tapCell(desk: Desk, cell: Cell, pockets: number): Desk {
  const { hand, lastTap } = desk;
  if (!hand.colours[cell.row]?.[cell.column]) return desk;
  const isPicked = lastTap === "picked";
  const isTaken = hand.numbers[cell.row][cell.column] !== 0;
  const next = nextNumber(desk, pockets);
  if (next === null || (isTaken && !isPicked)) return { ...desk, ring: cell, latest: null, lastTap: "ringed" };

  const placed = place(desk, cell, next, pockets);
  // In a run of cells a key picks the next number. The run's last cell is ringed, as it may be one that was skipped.
  const isInRun = lastTap === "placed" && !desk.isNaming;
  const isLast = missingNumbers(placed.hand, pockets).length === 0;
  const isRinged = !isPicked && (!isInRun || isLast);
  return { ...placed, ring: isRinged ? cell : null, latest: isPicked ? null : cell, lastTap: "placed" };
}

export function tapKey(desk: Desk, number: number, pockets: number): Desk {
  if (desk.ring)
    return { ...place(desk, desk.ring, number, pockets), ring: null, latest: null, lastTap: "named", isNaming: true };
  const isDoubleTap = desk.lastTap === "named" && desk.cursor === number + 1;
  return isDoubleTap ? desk : { ...desk, cursor: number, lastTap: "picked", shift: null };
}

/** A key in a run of cells picks the next number. This is for when it was meant for the cell before it. */
export function nameLatest(desk: Desk, pockets: number): Desk {
  return desk.latest ? tapKey({ ...desk, ring: desk.latest }, desk.cursor, pockets) : desk;
}

/** Takes the number off the ringed cell. */
export function removeNumber(desk: Desk, pockets: number): Desk {
  const { hand, ring } = desk;
  const number = ringedNumber(desk);
  if (!ring || number === 0) return desk;
  const numbers = withCell(hand.numbers, ring, 0);
  if (number === UNKNOWN) return { ...chooseTool(desk, "numbers"), hand: { ...hand, numbers } };
  const last = endOfRun(hand.numbers, number);
  const shift = last > number && last <= pockets ? shifted(numbers, number + 1, last, -1) : null;
  return { ...chooseTool(desk, "numbers"), hand: { ...hand, numbers }, cursor: number, shift };
}

export function acceptShift(desk: Desk): Desk {
  const { hand, shift } = desk;
  if (!shift) return desk;
  const cursor = shift.last + shift.by + 1;
  return { ...chooseTool(desk, "numbers"), hand: { ...hand, numbers: shift.numbers }, cursor };
}

/** A number that is on another cell moves here. It may have been skipped, so the offer is to make room instead. */
function place(desk: Desk, cell: Cell, number: number, pockets: number): Desk {
  const { hand } = desk;
  const cursor = number + 1;
  if (hand.numbers[cell.row][cell.column] === number) return { ...desk, cursor, shift: null };
  const others = withCell(hand.numbers, cell, 0);
  // A "?" changes places with the number, since both cells are known to have one.
  const left = Math.min(0, hand.numbers[cell.row][cell.column]);
  const lifted = others.map((row) => row.map((other) => (other === number ? left : other)));
  const last = endOfRun(others, number);
  const room = left !== UNKNOWN && last >= number && last < pockets ? shifted(others, number, last, 1) : null;
  const shift = room && { ...room, numbers: withCell(room.numbers, cell, number) };
  return { ...desk, hand: { ...hand, numbers: withCell(lifted, cell, number) }, cursor, shift };
}

/** The last of the numbers that follow on from `first` with no gap. It is less than `first` if that is missing. */
function endOfRun(numbers: number[][], first: number): number {
  const placed = new Set(numbers.flat());
  let gap = first;
  while (placed.has(gap)) gap++;
  return gap - 1;
}

function shifted(numbers: number[][], first: number, last: number, by: 1 | -1): Shift {
  const move = (number: number) => (first <= number && number <= last ? number + by : number);
  return { first, last, by, numbers: numbers.map((row) => row.map(move)) };
}
