// What is known of the worth of the card in hand, at whichever step it has reached.
import { useMemo } from "preact/hooks";
import { answerOf, ask } from "../../engine/engine.js";
import { Lane } from "../../engine/lane.js";
import type { Known, ShownOdds } from "../../engine/protocol.js";
import { type Job, useJob } from "../../engine/use-job.js";
import { type Range, kindOf, widened } from "../../state/verdict.js";
import { hand, known, moment } from "../../store/desk.js";
import { model } from "../../store/model.js";
import { preferences } from "../../store/preferences.js";
import { isStroking } from "./grid.js";

export interface Valuation {
  known: Known;
  rate: number;
  /** What it is ranked by: for a layout, its rate with our dealer's numbers, as the model's cards have. */
  rankedRate: number | null;
  fullClear: number;
  /** Of such cards, or of this layout's numberings. */
  range: Range | null;
  /** The share of the worth that rounding takes from the usual bet. */
  rounding: number | null;
  /** Null with only the counts. */
  odds: ShownOdds | null;
}

const rangeLane = new Lane();
const roundingLane = new Lane();

export function useValuation(job: Job<"odds">): Valuation | null {
  const byCounts = useCounts();
  const byCard = useCard(job);
  return byCounts ?? byCard;
}

function useCounts(): Valuation | null {
  const { bet } = preferences.value;
  const kind = known.value === "counts" && model.value ? kindOf(model.value, hand.value.counts) : null;
  const rounding = useMemo(() => (kind && bet ? answerOf(ask("rounding", { kind, bet })) : null), [kind, bet]);
  if (!kind) return null;
  const rate = kind.payout_rate;
  const range = widened(kind.usual, rate);
  return { known: "counts", rate, rankedRate: rate, fullClear: kind.full_clear, range, rounding, odds: null };
}

/** The range and the rounding take longer, so they are asked for only once the verdict is in. */
function useCard({ answer: odds }: Job<"odds">): Valuation | null {
  const { bet } = preferences.value;
  const card = odds && !isStroking.value ? moment.value?.card : null;
  const isLayout = known.value === "colours";
  const numberings = useJob(rangeLane, card && isLayout ? { ask: "numberings", question: card } : null);
  const question = card && bet ? { moment: { card, balls: [], raised: [] }, next: false, bet } : null;
  const withBet = useJob(roundingLane, question && { ask: "odds", question });
  if (!odds || !known.value) return null;
  return {
    known: known.value,
    rate: odds.payout_rate,
    rankedRate: isLayout ? (numberings.answer?.payout_rate ?? null) : odds.payout_rate,
    fullClear: odds.full_clear,
    range: numberings.answer && widened(numberings.answer.usual, odds.payout_rate),
    rounding: withBet.answer?.rounding ?? null,
    odds,
  };
}
