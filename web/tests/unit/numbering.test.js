// Placing a card's numbers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { deskOf } from "../../src/state/entering.ts";
import { handOf } from "../../src/state/hand.ts";
import { acceptShift, nameLatest, nextNumber, removeNumber, tapCell, tapKey } from "../../src/state/numbering.ts";

const POCKETS = 5;
const painted = (numbers = [0, 0, 0, 0, 0, 0]) => deskOf(handOf({ colours: [[1, 1, 1, 2, 2, 2]], numbers: [numbers] }));
const row = (desk) => desk.hand.numbers[0].join("");

/** A letter taps a cell, from a, and a digit taps a key. */
function tap(desk, taps) {
  const one = (desk, tap) =>
    /\d/.test(tap)
      ? tapKey(desk, Number(tap), POCKETS)
      : tapCell(desk, { row: 0, column: "abcdef".indexOf(tap) }, POCKETS);
  return [...taps].reduce(one, desk);
}

for (const [what, taps, numbers] of [
  ["cells take the numbers in order", "cabed", "231540"],
  ["a double tap on a cell shifts nothing", "aabbcc", "123000"],
  ["a key may come before its cell", "4a2b5c", "425000"],
  ["a key may come after its cell", "a4b2c5", "425000"],
  ["a double tap on a key after its cell moves nothing", "a33b", "340000"],
  ["a player who names cells may leave out a key that is right already", "a3bc1", "341000"],
  ["a key in a run of cells skips ahead", "ab4cd", "124500"],
  ["a tap too many leaves a whole card alone", "abcdef", "123450"],
  ["a number on a whole card moves to the next cell tapped", "abcdebf", "103452"],
]) {
  test(what, () => assert.equal(row(tap(painted(), taps)), numbers));
}

test("a key in a run can be given to the cell before it", () => {
  assert.equal(row(nameLatest(tap(painted(), "ab5"), POCKETS)), "150000");
});

test("a skipped number is inserted, whether its cell or its key comes first", () => {
  for (const taps of ["acdeb2", "acde2b"]) {
    const offered = tap(painted(), taps);
    assert.equal(nextNumber(offered, POCKETS), 5);
    assert.equal(row(acceptShift(offered)), "123450");
  }
  assert.equal(nextNumber(acceptShift(tap(painted(), "acd2b")), POCKETS), 5);
});

test("no shift is offered that would push a number off the wheel", () => {
  assert.equal(tap(painted([1, 2, 3, 4, 5, 0]), "2f").shift, null);
});

test("a number too many is erased, and those after it shift back", () => {
  const closed = acceptShift(removeNumber(tap(painted(), "abcdb"), POCKETS));
  assert.deepEqual([row(closed), nextNumber(closed, POCKETS)], ["102300", 4]);
});
