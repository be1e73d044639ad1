// Listing the log's evenings, and marking their chart.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eveningsOf } from "../../src/state/evenings.ts";

test("the latest evening is first, and undated games do not pass for it", () => {
  const calendar = { spelt: [null, "2026-12-25", "2026-12-26"], evenings: [[1], [2], [0]] };
  assert.deepEqual(eveningsOf(["a", "b", "c"], calendar), [
    { games: ["c"], isDated: true },
    { games: ["b"], isDated: true },
    { games: ["a"], isDated: false },
  ]);
});
