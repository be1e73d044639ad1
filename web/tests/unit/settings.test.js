// The pure parts of the Settings screen.
import assert from "node:assert/strict";
import { test } from "node:test";
import { lineAt, oddsUpRows } from "../../src/state/settings.ts";

test("the line goes to the nearest edge of a row, and stays on the board", () => {
  const lines = [-1, 0, 0.49, 0.8, 1, 2].map((depth) => lineAt(depth, 9));
  assert.deepEqual(lines, [8, 8, 5, 2, 0, 0]);
});

test("a size that the table skips has a row, and one past its end has none", () => {
  const usual = [7, 8, 9, 10].map((size) => [size, 1]);
  const table = [6, 9].map((size) => [size, 3]);
  assert.deepEqual(oddsUpRows(table, usual).map(String), ["6,3", "7,0", "8,0", "9,3"]);
});
