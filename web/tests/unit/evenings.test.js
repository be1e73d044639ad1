// Listing the log's evenings, and marking their chart.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eveningsOf } from "../../src/state/evenings.ts";
import { ticks } from "../../src/state/ticks.ts";

test("the latest evening is first, and undated games do not pass for it", () => {
  const calendar = { spelt: [null, "2026-12-25", "2026-12-26"], evenings: [[1], [2], [0]] };
  assert.deepEqual(eveningsOf(["a", "b", "c"], calendar), [
    { games: ["c"], isDated: true },
    { games: ["b"], isDated: true },
    { games: ["a"], isDated: false },
  ]);
});

test("an axis is marked at round whole numbers", () => {
  assert.deepEqual(ticks(-640, 1700), [-500, 0, 500, 1000, 1500]);
  assert.deepEqual(ticks(0, 1), [0, 1]);
});
