// Following a game.
import assert from "node:assert/strict";
import { test } from "node:test";
import { foretell, land, pick, takeBack } from "../../src/state/game.ts";
import { emptyHand } from "../../src/state/hand.ts";

/** Here every ball above 10 earns an odds-up. */
const count = (balls) => balls.filter((ball) => ball > 10).length;
const after = (...balls) => balls.reduce((hand, ball) => land(hand, ball, count), emptyHand({ width: 6, height: 9 }));

test("a ball lands only once", () => {
  assert.deepEqual(after(3, 3, 4).balls, [3, 4]);
});

test("a chest is for the latest odds-up, not for one that was let pass", () => {
  assert.deepEqual(pick(after(11, 2), 5, count).raised, [5]);
  assert.deepEqual(pick(after(11, 12), 5, count).raised, [0, 5]);
  assert.deepEqual(pick(after(1), 5, count).raised, []);
});

test("the last pick is taken back before its ball", () => {
  const once = takeBack(pick(land(pick(after(11), 4, count), 12, count), 5, count), count);
  assert.deepEqual([once.balls, once.raised], [[11, 12], [4]]);
  const twice = takeBack(once, count);
  assert.deepEqual([twice.balls, twice.raised], [[11], [4]]);
});

test("only exact odds of one ball ago foretell the headline", () => {
  const odds = { estimate: null, medals: "1", next: [{ number: 7, headline: "seven" }] };
  const at = (...balls) => ({ card: "R", balls, raised: [] });
  assert.equal(foretell(at(1), odds, at(1, 7)).headline, "seven");
  assert.equal(foretell(at(1), odds, at(2, 7)), null);
  assert.equal(foretell(at(1), odds, { ...at(1, 7), card: "G" }), null);
  assert.equal(foretell(at(1), { ...odds, estimate: "≈" }, at(1, 7)), null);
});
