// Cutting the log into evenings, and marking their chart.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eveningsOf, takingsOf } from "../../src/state/evenings.ts";
import { NOTHING_SEEN, gameOf } from "../../src/state/log.ts";
import { ticks } from "../../src/state/ticks.ts";

const IMPORTED_AT = new Date(2026, 11, 25, 22).getTime();

function split(...dates) {
  const log = dates.map((date, place) => gameOf(String(place), { ...NOTHING_SEEN, date }, IMPORTED_AT));
  return eveningsOf(log).map(({ games }) => games.map(({ id }) => Number(id)));
}

test("a long gap splits an evening, and midnight does not", () => {
  const dates = ["2026-12-26 00:20", "2026-12-25 23:50", "2026-12-26 10:00", "2026-12-25 19:00"];
  assert.deepEqual(split(...dates), [[2], [3, 1, 0]]);
  assert.deepEqual(split(), []);
});

test("a game with only a day belongs to that day, not to the night before", () => {
  assert.deepEqual(split("2026-12-25 23:50", "2026-12-26", "2026-12-25", "2026/12/26"), [
    [1, 3],
    [2, 0],
  ]);
  assert.deepEqual(split("2026-12-25 10:00", "2026-12-25 20:00", "2026-12-25"), [[1], [0], [2]]);
});

test("games with no sure date do not pass for the evening in which they were imported", () => {
  assert.deepEqual(split("", "2026-12-25 21:30", "Christmas", "3/4/2026", "3/5/2026"), [[1], [0, 2], [4], [3]]);
});

test("takings count the games with both a bet and a win", () => {
  const entries = [
    { bet: 10, win: 0 },
    { bet: 20, win: 45 },
    { bet: 99, win: null },
    { bet: null, win: 99 },
  ];
  assert.deepEqual(takingsOf(entries), { games: 2, bet: 30, win: 45 });
});

test("an axis is marked at round whole numbers", () => {
  assert.deepEqual(ticks(-640, 1700), [-500, 0, 500, 1000, 1500]);
  assert.deepEqual(ticks(0, 1), [0, 1]);
});
