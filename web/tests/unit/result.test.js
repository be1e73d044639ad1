// Typing a game's result, and what is logged of it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, erase, keypadFor, press } from "../../src/state/keypad.ts";
import { dateToLog, raisedSeen } from "../../src/state/result.ts";
const typed = (keypad, ...digits) => digits.reduce(press, keypad);

test("the keys go to the win, unless there is no usual bet", () => {
  assert.equal(typed(keypadFor(10, {}), 0, 2, 5).win, "25");
  assert.equal(typed(keypadFor(null, {}), 3, 0).bet, "30");
});

test("typing in a box that was just chosen replaces it, and erasing mends it", () => {
  const chosen = choose(keypadFor(100, {}), "bet");
  assert.equal(typed(chosen, 2, 0).bet, "20");
  assert.equal(typed(erase(chosen), 5).bet, "105");
});

test("an odds-up that was missed does not take the others with it", () => {
  assert.deepEqual(raisedSeen([0, 4], 3), [0, 4, 0]);
  assert.equal(raisedSeen([0], 2), null);
});

test("a game that was not followed to its end has its time to the second", () => {
  const now = new Date(2026, 11, 25, 21, 0, 7).getTime();
  assert.equal(dateToLog(now, false), "2026-12-25 21:00:07");
  assert.equal(dateToLog(now, true), "2026-12-25 21:00");
});
