// How far a card has come, and what is said of it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { handOf, openedHand } from "../../src/state/hand.ts";
import { knownOf } from "../../src/state/known.ts";
import { linkIn } from "../../src/state/pasted.ts";
import { gradeOf, isOnGauge, placeOnGauge, widened } from "../../src/state/verdict.ts";

test("a card is good only if it breaks even", () => {
  assert.deepEqual([0.5, 0.94, 1].map(gradeOf), ["poor", "middling", "good"]);
});

test("a range is widened to hold its average", () => {
  assert.deepEqual(widened({ low: 1, high: 2 }, 0.9), { low: 0.9, high: 2 });
  assert.deepEqual(widened({ low: 1, high: 2 }, 1.5), { low: 1, high: 2 });
});

test("the gauge has breaking even in its middle, and holds any rate", () => {
  assert.deepEqual([0, 1, 92.5].map(placeOnGauge), [0, 0.5, 1]);
  assert.deepEqual([0.1, 1, 92.5].map(isOnGauge), [false, true, false]);
});

test("colours count only if they are whole and like a real card's, or came from a file", () => {
  const limits = { crystal_counts: [2], colour_counts: [2, 1] };
  const draft = { crystals: 2, colours: 2, missing: [2] };
  const whole = { colours: [[1, 2]], numbers: [[1, 0]] };
  const holed = { colours: [[1, 0, 2]], numbers: [[1, 0, 0]] };
  assert.equal(knownOf(handOf(whole), draft, limits), "colours");
  assert.equal(knownOf(handOf(whole), { ...draft, missing: [] }, limits), "numbers");
  assert.equal(knownOf(handOf(whole), { ...draft, crystals: 1 }, limits), null);
  assert.equal(knownOf(handOf(holed), draft, limits), null);
  assert.equal(knownOf({ ...handOf(holed), counts: { crystals: 2, colours: 2 } }, draft, limits), "counts");
  assert.equal(knownOf(openedHand(holed, 2), draft, limits), "numbers");
});

test("our link is found among other words, and a comment is not taken for one", () => {
  assert.equal(linkIn("見て index.html?a=1#card=RG/GR&drawn=1 すごい"), "card=RG/GR&drawn=1");
  assert.equal(linkIn("# card=mine\nRG\nGR"), null);
});
