// Each chest under its column, with its chance of being won.
import type { VNode } from "preact";
import { t } from "../../words.js";

export function ChestRates({ rates }: { rates: string[] }): VNode {
  return (
    <div id="chest-rates" role="group" aria-label={t("The chance of winning each chest", "宝箱ごとの獲得率")}>
      {rates.map((rate, column) => (
        <span key={column}>{rate}</span>
      ))}
    </div>
  );
}
