// The card and the game in hand, with undo. One that came by a link is kept apart from the reader's own.
import { batch, computed, signal } from "@preact/signals";
import { answerOf, ask } from "../engine/engine.js";
import { limits } from "../engine/limits.js";
import type { Known, Moment } from "../engine/protocol.js";
import { type Desk, deskOf } from "../state/entering.js";
import { type Hand, type Typed, afterMove, emptyHand, hasResult, isBlank, isInPlay } from "../state/hand.js";
import * as steps from "../state/history.js";
import { knownOf } from "../state/known.js";
import { t } from "../words.js";
import { HAND } from "./formats.js";
import { screen, show } from "./screen.js";
import { read, write, writeInTab } from "./storage.js";
import { toastUndo, toasted } from "./toast.js";

export type Step = "card" | "count" | "paint" | "number" | "ball" | "pick" | "restart";
type History = steps.History<Desk, Step>;

const KEY = "hand";
const PUT_BACK = "put-back";

/** A tab keeps its own through a reload, and a new tab takes up the last one. */
const savedInTab = read("sessionStorage", KEY, HAND);
const savedLast = read("localStorage", KEY, HAND);

const own = signal<History | null>(null);
const visited = signal<History | null>(null);

const ownHistory = computed<History>(
  () => own.value ?? steps.begin(deskOf(savedInTab ?? savedLast ?? emptyHand(limits.value))),
);
const history = computed<History>(() => visited.value ?? ownHistory.value);

/** Whether this browser has never held a card, nor more than the start of its counts. */
export const isNewcomer = computed(
  () => savedInTab === null && savedLast === null && history.value.steps.every(({ label }) => label === "count"),
);
export const isVisiting = computed(() => visited.value !== null);
export const desk = computed(() => history.value.now);
export const hand = computed(() => desk.value.hand);
export const lastStep = computed(() => steps.lastLabel(history.value));

// These two keep their identity while a game goes on, so the card is not drafted again at every ball.
const colours = computed(() => hand.value.colours);
const numbers = computed(() => hand.value.numbers);

/** What the engine makes of the card, unless it is blank. */
export const draft = computed(() => {
  const grids = { colours: colours.value, numbers: numbers.value };
  return isBlank(grids) ? null : ask("draft", grids);
});

/** The furthest step of entering the card that is complete. Every screen values the card by it. */
export const known = computed<Known | null>(() => knownOf(hand.value, answerOf(draft.value), limits.value));

/** On the card or, until it has all its numbers, on its layout. Null until it has all its colours. */
export const moment = computed<Moment | null>(() => {
  const drafted = answerOf(draft.value);
  const { balls, raised } = hand.value;
  if (!drafted || known.value === null || known.value === "counts") return null;
  return { card: known.value === "numbers" ? drafted.card : drafted.layout, balls, raised };
});

function put(next: History): void {
  if (visited.value) {
    visited.value = next;
    return;
  }
  const isNewHand = next.now.hand !== hand.value;
  own.value = next;
  if (isNewHand) {
    writeInTab(HAND, KEY, next.now.hand);
    write(HAND, [[KEY, next.now.hand]]);
  }
}

/** A change that undo takes back. */
export function act(label: Step, change: (desk: Desk) => Desk): void {
  // Going back now would drop this change, and the message stands where the verdict will.
  if (toasted.value?.action?.id === PUT_BACK) toasted.value = null;
  put(steps.step(history.value, label, change(desk.value)));
}

/** A change that is no step of its own. */
export function adjust(change: (desk: Desk) => Desk): void {
  put(steps.amend(history.value, change(desk.value)));
}

/** Turns a change of the hand into one of the desk. */
export function inHand(change: (hand: Hand) => Hand): (desk: Desk) => Desk {
  return (desk) => {
    const hand = change(desk.hand);
    return hand === desk.hand ? desk : { ...desk, hand };
  };
}

/** A typed result is no step, and stays for as long as its game does. */
export function undo(): void {
  const isMove = lastStep.value === "ball" || lastStep.value === "pick";
  const typed = isMove ? afterMove(hand.value.typed) : hand.value.typed;
  const isSameGame = lastStep.value !== "card" && lastStep.value !== "restart";
  batch(() => {
    put(steps.undo(history.value));
    if (isSameGame) adjust(inHand((hand) => (hand.typed === typed ? hand : { ...hand, typed })));
  });
}

export function typeResult(changes: Typed): void {
  adjust(inHand((hand) => ({ ...hand, typed: { ...hand.typed, ...changes } })));
}

/** Every change of card goes through here. If it drops a game that is not in the log, the player is told and can undo. */
export function putAway(change: () => void): void {
  const before = { own: ownHistory.value, visited: visited.value, screen: screen.value };
  // A shared game as it came is still in its link.
  const isEntered = before.visited?.steps.length || hasResult(hand.value);
  const played = [before.own.now.hand, ...(isEntered ? [hand.value] : [])].filter(isInPlay);
  // What was said of one card is not true of the next.
  toasted.value = null;
  batch(change);
  const held = [ownHistory.value.now.hand, hand.value];
  if (played.every((hand) => held.includes(hand))) return;
  toastUndo(PUT_BACK, t("The game was not recorded.", "前のゲームは記録していません。"), () =>
    batch(() => {
      visit(null);
      put(before.own);
      visited.value = before.visited;
      show(before.screen);
    }),
  );
}

/** Another card is the player's own, so it ends a visit to a shared one. */
export function takeUp(next: Hand): void {
  putAway(() => {
    visit(null);
    act("card", () => deskOf(next));
  });
}

/** Null goes back to the reader's own. */
export function visit(shared: Hand | null): void {
  visited.value = shared && steps.begin(deskOf(shared));
}
