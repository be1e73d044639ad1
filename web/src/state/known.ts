// How far the entering of a card has come.
import type { CardSoFar, Known, Limits } from "../engine/protocol.js";
import { type Counts, type Hand, type Vouched, hasNumbers, unknowns, unpainted } from "./hand.js";

/** Why the colours are not valued yet. */
export type Doubt = "unpainted" | "odd" | "unreal";

/** The cells of crystals whose size suggests that a picture was misread. A game that has begun goes on. */
export function oddCells(hand: Hand, draft: CardSoFar): number[] {
  const isUnchecked = hand.pictured && !hand.vouched.colours && hand.balls.length === 0;
  return isUnchecked && unpainted(hand) === 0 ? draft.odd : [];
}

export function doubtOf(hand: Hand, draft: CardSoFar, limits: Limits): Doubt | null {
  if (hand.vouched.colours) return null;
  if (unpainted(hand) > 0) return "unpainted";
  if (oddCells(hand, draft).length > 0) return "odd";
  const isReal = limits.crystal_counts.includes(draft.crystals) && limits.colour_counts.includes(draft.colours);
  return isReal ? null : "unreal";
}

/** No real crystal has fewer cells. */
const SMALLEST_CRYSTAL = 3;

/** Whether what is painted could still become a card with this count. */
export function allows(hand: Hand, draft: CardSoFar | null, what: keyof Counts, count: number | null): boolean {
  if (!draft || count === null) return true;
  return draft[what] <= count && count <= draft[what] + unpainted(hand) / SMALLEST_CRYSTAL;
}

/** The furthest step that is complete. `draft` is null for a card that the engine cannot take. */
export function knownOf(hand: Hand, draft: CardSoFar | null, limits: Limits): Known | null {
  if (draft && doubtOf(hand, draft, limits) === null) {
    const isNumbered = draft.missing.length === unknowns(hand) || (hand.vouched.numbers && hasNumbers(hand));
    return isNumbered ? "numbers" : "colours";
  }
  const isCounted = hand.counts.crystals !== null && hand.counts.colours !== null;
  return isCounted ? "counts" : null;
}

export function vouchFor(hand: Hand, what: keyof Vouched): Hand {
  return { ...hand, vouched: { ...hand.vouched, [what]: true } };
}
