// Entering a card, and undo.
import assert from "node:assert/strict";
import { test } from "node:test";
import { chooseTool, deskOf, endStroke, paint } from "../../src/state/entering.ts";
import { emptyHand, handOf } from "../../src/state/hand.ts";
import { amend, begin, lastLabel, step, undo } from "../../src/state/history.ts";
import { cellsCrossed } from "../../src/state/stroke.ts";

const at = (column) => ({ row: 0, column });
const painted = (numbers = [0, 0, 0, 0]) => deskOf(handOf({ colours: [[1, 1, 2, 2]], numbers: [numbers] }));

test("the stroke that fills the last cell leads on to the numbers", () => {
  const start = chooseTool(deskOf(emptyHand({ width: 2, height: 1 })), 1);
  const half = endStroke(paint(start, at(0)), start.hand, false);
  assert.equal(half.tool, 1);
  assert.equal(endStroke(paint(half, at(1)), half.hand, true).tool, "numbers");
  assert.equal(endStroke(paint(half, at(1)), half.hand, false).tool, 1);
  assert.deepEqual(start.hand.colours, [[0, 0]]);
});

test("painting outside the card or with the same colour changes nothing", () => {
  const desk = chooseTool(painted(), 1);
  assert.equal(paint(desk, at(0)), desk);
  assert.equal(paint(desk, { row: 1, column: 0 }), desk);
});

test("the eraser leaves a cell its number", () => {
  const { hand } = paint(chooseTool(painted([1, 2, 3, 0]), 0), at(1));
  assert.deepEqual([hand.colours, hand.numbers], [[[1, 0, 2, 2]], [[1, 2, 3, 0]]]);
});

test("undo brings back a step with all that amended it, and says what the last step was", () => {
  const history = amend(step(step(begin(0), "paint", 1), "ball", 2), 3);
  assert.deepEqual([history.now, lastLabel(history)], [3, "ball"]);
  assert.deepEqual([undo(history).now, lastLabel(undo(history))], [1, "paint"]);
  assert.equal(step(history, "number", 3), history);
});

test("a drag that cuts a corner does not paint it", () => {
  const cells = cellsCrossed({ x: 0.5, y: 0.55 }, { x: 1.5, y: 1.55 });
  assert.deepEqual(new Set(cells.map(({ row, column }) => `${row} ${column}`)), new Set(["0 0", "1 1"]));
});
