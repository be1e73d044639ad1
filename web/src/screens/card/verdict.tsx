// The verdict on the card in hand: the medals that come back, and whether that is good or poor.
import type { VNode } from "preact";
import { askSurely } from "../../engine/engine.js";
import type { Placing } from "../../engine/protocol.js";
import { limits } from "../../engine/limits.js";
import type { Job } from "../../engine/use-job.js";
import { basisWords } from "../../parts/setting-words.js";
import { unpainted } from "../../state/hand.js";
import { gradeOf } from "../../state/verdict.js";
import { hand, isNewcomer, known } from "../../store/desk.js";
import { isModelling, model } from "../../store/model.js";
import { preferences } from "../../store/preferences.js";
import { t } from "../../words.js";
import { Gauge } from "./gauge.js";
import type { Valuation } from "./valuation.js";
import { Welcome } from "./welcome.js";

/** Rounding that takes a smaller share of the worth is not worth a warning. */
const NOTABLE_ROUNDING = 0.05;

interface Props {
  valuation: Valuation | null;
  job: Job<"odds">;
  onWhy(): void;
}

export function Verdict({ valuation, job, onWhy }: Props): VNode {
  const isWorking = job.status === "working" || (known.value === "counts" && isModelling.value);
  return (
    <div
      id="card-worth"
      aria-live="polite"
      aria-busy={isWorking}
      data-known={valuation?.known}
      data-payout-rate={valuation?.rate}
      data-full-clear={valuation?.fullClear}
    >
      {valuation ? (
        <Figures valuation={valuation} onWhy={onWhy} />
      ) : (
        <NoFigures isWorking={isWorking} fault={job.failure?.message} />
      )}
    </div>
  );
}

function NoFigures({ isWorking, fault }: { isWorking: boolean; fault?: string }): VNode {
  const say = (words: string) => <p class="words">{words}</p>;
  if (fault) return say(fault);
  if (isWorking) return say(t("Working…", "計算中…"));
  if (known.value === "counts")
    return say(
      t(
        "Counts tell nothing under these rules. Paint the colours.",
        "この設定では個数から見積もれません。色を塗ってください。",
      ),
    );
  if (isNewcomer.value) return <Welcome />;
  return say(t("What comes back for 100 bet will show here.", "BET100で何枚戻るかが、ここに出ます"));
}

function medals(rate: number, decimals = 0): string {
  return (100 * rate).toFixed(decimals);
}

function Figures({ valuation, onWhy }: { valuation: Valuation; onWhy(): void }): VNode {
  const { known, rate, range, odds } = valuation;
  const isSoFar = hand.value.isPainting && known !== "counts";
  const isExact = known === "numbers" && !odds?.estimate && !isSoFar;
  return (
    <div class={isSoFar ? "so-far" : gradeOf(rate)}>
      <p class="back">
        <span>{t("100 bet returns\non average", "BET100で\n戻りは平均")}</span>
        <strong>
          {!isExact && t("about ", "約")}
          <b>{medals(rate, isExact ? 1 : 0)}</b>
          {t("", "枚")}
        </strong>
        {isSoFar ? <SoFar /> : <Badge {...valuation} />}
      </p>
      <div class="scale">
        <Gauge rate={rate} range={range} />
        {known !== "counts" && (
          <button id="why" onClick={onWhy}>
            {t("Why?", "なぜ？")}
          </button>
        )}
      </div>
      <p class="detail">
        <span id="usual">{spread(valuation)}</span>
        <span>{t("Full clear ", "全消し ") + fullClear(valuation)}</span>
      </p>
      <Basis {...valuation} />
    </div>
  );
}

/** Our model's cards say nothing of one with holes or of another size. */
function rankOf(rate: number): Placing | null {
  const { colours } = hand.value;
  const { width, height } = limits.value;
  const isRealShape = colours.length === height && colours[0].length === width && unpainted(hand.value) === 0;
  const isComparable = known.value === "counts" || isRealShape;
  return model.value && isComparable ? askSurely("placing", [model.value.rates, rate]) : null;
}

function SoFar(): VNode {
  return (
    <span id="rank">
      <b>{t("So far", "塗り途中")}</b> {t("still painting", "まだ変わります")}
    </span>
  );
}

/** The word follows breaking even. The rank is among other cards, most of which lose. */
function Badge({ known, rate, rankedRate }: Valuation): VNode {
  const grades = {
    good: t("Good card", "良いカード"),
    middling: t("Small loss", "やや損"),
    poor: t("Poor card", "悪いカード"),
  };
  const rank = rankedRate === null ? null : rankOf(rankedRate);
  const end = rank?.is_top ? t("top ", "上位") : t("bottom ", "下位");
  const about = known === "numbers" ? "" : t("≈", "約");
  const place = rank && `${end}${about}${rank.percent}%`;
  const ranked = place && t(`${place} of cards`, `カード中 ${place}`);
  // A high rank would seem to deny the word.
  const isUsualLoss = gradeOf(rate) === "poor" && rank?.is_top;
  return (
    <span id="rank">
      <b>{grades[gradeOf(rate)]}</b> {isUsualLoss ? t("most cards lose", "大半のカードは損") : ranked}
    </span>
  );
}

function spread({ known, range, odds }: Valuation): string {
  if (known === "numbers") return t("Payout rate ", "ペイアウト率 ") + (odds?.estimate ? "≈" : "") + odds?.rate;
  if (!range) return t("This layout's average", "この形の平均");
  const low = medals(range.low);
  const high = medals(range.high);
  return known === "counts"
    ? t(`Most such cards: ${low}–${high}`, `この個数ならたいてい${low}〜${high}枚`)
    : t(`Most numberings: ${low}–${high}`, `番号しだいでたいてい${low}〜${high}枚`);
}

function fullClear({ known, fullClear, odds }: Valuation): string {
  if (odds && known === "numbers") return (odds.estimate ? "≈" : "") + odds.headline.clear;
  const roughly = Number((100 * fullClear).toPrecision(2));
  return t(`≈${roughly}%`, `約${roughly}%`);
}

function Basis({ rounding, odds }: Valuation): VNode {
  const { bet } = preferences.value;
  const lost = Math.round(100 * (rounding ?? 0));
  return (
    <p class="basis">
      {t("Our model. ", "独自の試算。")}
      {basisWords(odds?.basis)} {odds?.estimate && <mark>{odds.estimate}</mark>}
      {odds?.caveats && <mark>{odds.caveats}</mark>}
      {rounding !== null && rounding >= NOTABLE_ROUNDING && (
        <mark id="rounding">
          {t(
            `At a bet of ${bet}, rounding down takes about ${lost}% of this.`,
            `BET${bet}では端数の切り捨てで約${lost}%減ります`,
          )}
        </mark>
      )}
    </p>
  );
}
