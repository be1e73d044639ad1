// A card's payout rate as a player thinks of it: against other cards, and against breaking even.
import type { Counts } from "./hand.js";
import type { Kind, Model } from "../engine/protocol.js";

/** The gauge runs from the bet divided by this to the bet times this. */
const GAUGE_REACH = 6;

/** From this payout rate up, a loss is called small. */
const NEARLY_EVEN = 0.85;

export type Grade = "poor" | "middling" | "good";

export function gradeOf(rate: number): Grade {
  return rate >= 1 ? "good" : rate >= NEARLY_EVEN ? "middling" : "poor";
}

export interface Range {
  low: number;
  high: number;
}

export function kindOf({ kinds }: Model, { crystals, colours }: Counts): Kind | null {
  return kinds.find((kind) => kind.crystals === crystals && kind.colours === colours) ?? null;
}

/** A layout's average counts numberings that our dealer never makes, so it may lie outside their range. */
export function widened({ low, high }: Range, rate: number): Range {
  return { low: Math.min(low, rate), high: Math.max(high, rate) };
}

export function isOnGauge(rate: number): boolean {
  return 1 / GAUGE_REACH <= rate && rate <= GAUGE_REACH;
}

/** From 0 to 1, with breaking even in the middle. Half the bet is as far from there as twice the bet. */
export function placeOnGauge(rate: number): number {
  const fromMiddle = Math.log(rate) / Math.log(GAUGE_REACH);
  return Math.min(1, Math.max(0, (1 + fromMiddle) / 2));
}
