// The player's changes to the card in hand.
import { batch, effect } from "@preact/signals";
import { answerOf } from "../engine/engine.js";
import { shieldFinger } from "../parts/shield.js";
import { type Desk, dropCounts, endStroke } from "../state/entering.js";
import { withoutBalls } from "../state/game.js";
import type { Hand } from "../state/hand.js";
import { allows, vouchFor } from "../state/known.js";
import { t } from "../words.js";
import { type Step, act, adjust, desk, draft, hand, inHand, known, lastStep, moment, undo } from "./desk.js";
import { toast } from "./toast.js";

/** Balls belong to the card that they fell on, and on a layout they are positions and not numbers. */
export function edit(label: Step, change: (desk: Desk) => Desk): void {
  const played = moment.value?.card;
  batch(() => {
    act(label, change);
    if (hand.value.balls.length === 0 || moment.value?.card === played) return;
    adjust(inHand(withoutBalls));
    const cleared = hand.value.balls;
    toast(t("The card changed, so its balls are cleared.", "カードが変わったので、入賞番号を消しました。"), {
      label: t("Undo", "元に戻す"),
      run: () => hand.value.balls === cleared && undoEdits(),
    });
  });
}

/** Goes back through every edit since the balls were cleared. */
function undoEdits(): void {
  while (hand.value.balls.length === 0 && lastStep.value !== null) undo();
}

/** A tap that only picks a key or rings a cell is no step to undo. */
export function renumber(change: (desk: Desk) => Desk): void {
  const next = change(desk.value);
  if (next.hand === hand.value) adjust(() => next);
  else edit("number", () => next);
}

export function finishStroke(atStart: Hand): void {
  adjust((desk) => endStroke(desk, atStart, moment.value !== null));
  if (desk.value.tool === "numbers") shieldFinger();
}

/** Counts that the painting contradicts are gone, so that no later verdict can fall back on them. */
export function followCounts(): void {
  effect(() => {
    const { counts } = hand.value;
    const isAllowed = (what: "crystals" | "colours") => allows(hand.value, answerOf(draft.value), what, counts[what]);
    if (!isAllowed("crystals") || !isAllowed("colours")) adjust(dropCounts);
  });
}

/** A larger wheel leaves a card short of numbers. A game on it goes on, or its balls would be read as positions. */
export function followWheel(): void {
  let numbered: Hand | null = null;
  effect(() => {
    const hasLostNumbers = numbered === hand.value && known.value === "colours";
    numbered = known.value === "numbers" ? hand.value : null;
    if (hasLostNumbers && hand.value.balls.length > 0) adjust(inHand((hand) => vouchFor(hand, "numbers")));
  });
}
