// The screen on which a card is entered and valued.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { answerOf } from "../../engine/engine.js";
import { limits } from "../../engine/limits.js";
import { useJob } from "../../engine/use-job.js";
import { DetailsDialog } from "../../parts/details-dialog.js";
import { Headline, oddsLane } from "../../parts/headline.js";
import { ShareDialog } from "../../parts/share-dialog.js";
import { emptyHand, hasNumbers, unpainted } from "../../state/hand.js";
import { desk, draft, hand, moment, takeUp } from "../../store/desk.js";
import { show } from "../../store/screen.js";
import { t } from "../../words.js";
import { Grid, isStroking } from "./grid.js";
import { Hint, NumberKeys } from "./number-keys.js";
import { OpenDialog } from "./open-dialog.js";
import { Tools } from "./tools.js";

/** The card or the layout to value, or else why there is none yet. */
function subject(): { card: string; isWhole: boolean } | { why: string } {
  const reply = draft.value;
  if (!reply)
    return {
      why: t(
        "Paint the card that the machine shows, or open one.",
        "画面のカードと同じ色を塗るか、読み込んでください。",
      ),
    };
  if ("error" in reply) return { why: reply.error.message };
  const { card, layout, missing } = reply.ok;
  if (missing.length === 0) return { card, isWhole: true };
  const left = unpainted(hand.value);
  const isPainting = isStroking.value || (desk.value.tool !== "numbers" && left > 0);
  return isPainting ? { why: t(`Cells to paint: ${left}`, `あと${left}マス`) } : { card: layout, isWhole: false };
}

export function CardScreen(): VNode {
  const [dialog, setDialog] = useState<"open" | "share" | "details" | null>(null);
  const close = () => setDialog(null);
  const valued = subject();
  const start = "card" in valued ? { card: valued.card, balls: [], raised: [] } : null;
  const isWhole = "card" in valued && valued.isWhole;
  const odds = useJob(oddsLane, start && { ask: "odds", question: { moment: start, next: false, bet: null } });
  const label = isWhole ? t("Payout rate", "ペイアウト率") : t("Layout's average", "この形の平均ペイアウト率");
  return (
    <div id="card" class="screen fitted">
      <Headline
        id="card-worth"
        job={odds}
        main={({ rate }) => ({ label, value: rate })}
        words={"why" in valued ? valued.why : ""}
      />
      <div class="stage">
        <div class="table" style={{ "--columns": hand.value.colours[0].length }}>
          <Grid draft={answerOf(draft.value)} />
          <div id="chest-rates" aria-label={t("Chest rates", "宝箱獲得率")}>
            {odds.answer?.chests.map((rate, column) => (
              <span key={column}>{rate}</span>
            ))}
          </div>
        </div>
        <Tools />
      </div>
      <Hint draft={answerOf(draft.value)} />
      <NumberKeys draft={answerOf(draft.value)} />
      <div class="actions">
        <button id="new-card" onClick={() => takeUp(emptyHand(limits.value))}>
          {t("New", "新規")}
        </button>
        <button id="open" onClick={() => setDialog("open")}>
          {t("Open", "読込")}
        </button>
        <button id="share" disabled={!moment.value} onClick={() => setDialog("share")}>
          {t("Share", "共有")}
        </button>
        <button id="card-details" disabled={!start} onClick={() => setDialog("details")}>
          {t("Details", "詳細")}
        </button>
        <button
          id="to-play"
          class="primary"
          disabled={!moment.value || !hasNumbers(hand.value)}
          onClick={() => show("play")}
        >
          {t("Play ▶", "ゲームへ ▶")}
        </button>
      </div>
      {dialog === "open" && <OpenDialog onClose={close} />}
      {dialog === "share" && moment.value && <ShareDialog moment={moment.value} onClose={close} />}
      {dialog === "details" && start && <DetailsDialog moment={start} onClose={close} />}
    </div>
  );
}
