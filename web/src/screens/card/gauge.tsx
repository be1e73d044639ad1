// A payout rate and its range, drawn against breaking even.
import type { VNode } from "preact";
import { type Range, isOnGauge, placeOnGauge } from "../../state/verdict.js";
import { t } from "../../words.js";

function along(rate: number): string {
  return `${100 * placeOnGauge(rate)}%`;
}

export function Gauge({ rate, range }: { rate: number; range: Range | null }): VNode {
  return (
    <div class="gauge" aria-hidden="true">
      {range && <i class="range" style={{ left: along(range.low), right: `calc(100% - ${along(range.high)})` }} />}
      <span style={{ left: along(0.25) }}>25</span>
      <span style={{ left: along(0.5) }}>50</span>
      <span class="even" style={{ left: along(1) }}>
        {t("100 even", "100 トントン")}
      </span>
      <span style={{ left: along(2) }}>200</span>
      <span style={{ left: along(4) }}>400</span>
      <i class={isOnGauge(rate) ? "needle" : "beyond"} style={{ left: along(rate) }}>
        {!isOnGauge(rate) && (rate > 1 ? "»" : "«")}
      </i>
    </div>
  );
}
