// The screen on which a card is entered and valued.
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { answerOf } from "../../engine/engine.js";
import { limits } from "../../engine/limits.js";
import { useJob } from "../../engine/use-job.js";
import { DetailsDialog } from "../../parts/details-dialog.js";
import { oddsLane } from "../../parts/headline.js";
import { ShareDialog } from "../../parts/share-dialog.js";
import { chooseStep, stepOf } from "../../state/entering.js";
import { emptyHand } from "../../state/hand.js";
import { adjust, desk, draft, hand, known, moment, takeUp } from "../../store/desk.js";
import { picture } from "../../store/picture.js";
import { show } from "../../store/screen.js";
import { t } from "../../words.js";
import { usePastedPicture } from "../picture/clipboard.js";
import { PictureDialog } from "../picture/picture-dialog.js";
import { Straightened } from "../picture/straightened.js";
import { ChestRates } from "./chest-rates.js";
import { CountKeys } from "./count-keys.js";
import { Grid } from "./grid.js";
import { Hint } from "./hint.js";
import { NumberKeys } from "./number-keys.js";
import { OpenDialog } from "./open-dialog.js";
import { Steps } from "./steps.js";
import { Tools } from "./tools.js";
import { useValuation } from "./valuation.js";
import { Verdict } from "./verdict.js";
import { WhyDialog } from "./why-dialog.js";

export function CardScreen(): VNode {
  const [dialog, setDialog] = useState<"open" | "share" | "details" | "why" | { pasted: Blob | null } | null>(null);
  usePastedPicture((pasted) => setDialog({ pasted }));
  const close = () => setDialog(null);
  const step = stepOf(desk.value);
  const drafted = answerOf(draft.value);
  const start = moment.value && { card: moment.value.card, balls: [], raised: [] };
  const odds = useJob(oddsLane, start && { ask: "odds", question: { moment: start, next: false, bet: null } });
  const valuation = useValuation(odds);
  useEffect(() => oddsLane.warm(), []);
  const play = () => {
    if (moment.value) adjust((desk) => chooseStep(desk, "numbers"));
    show("play");
  };
  return (
    <div id="card" class="screen fitted">
      <Verdict valuation={valuation} job={odds} onWhy={() => setDialog("why")} />
      <Steps />
      {step === "counts" ? (
        <div class="stage">
          <CountKeys />
        </div>
      ) : (
        <div class="stage">
          {picture.value && <Straightened {...picture.value} />}
          <div class="table" style={{ "--columns": hand.value.colours[0].length }}>
            <Grid draft={drafted} />
            <ChestRates rates={odds.answer?.chests ?? []} />
          </div>
          {step === "colours" ? <Tools /> : <NumberKeys draft={drafted} />}
        </div>
      )}
      <Hint />
      <div class="actions">
        <button id="new-card" onClick={() => takeUp(emptyHand(limits.value))}>
          {t("New", "新規")}
        </button>
        <button id="camera" aria-label={t("Camera", "カメラ")} onClick={() => setDialog({ pasted: null })}>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d="M2 7h5l2-3h6l2 3h5v13H2z" />
            <circle cx="12" cy="13" r="3.5" />
          </svg>
        </button>
        <button id="open" onClick={() => setDialog("open")}>
          {t("Open", "読込")}
        </button>
        <button id="share" disabled={!start} onClick={() => setDialog("share")}>
          {t("Share", "共有")}
        </button>
        <button id="card-details" disabled={!start} onClick={() => setDialog("details")}>
          {t("Details", "詳細")}
        </button>
        <button id="to-play" class="primary" disabled={!known.value} onClick={play}>
          {t("Play ▶", "ゲームへ ▶")}
        </button>
      </div>
      {dialog && typeof dialog === "object" && <PictureDialog pasted={dialog.pasted} onClose={close} />}
      {dialog === "open" && <OpenDialog onPicture={(pasted) => setDialog({ pasted })} onClose={close} />}
      {dialog === "share" && moment.value && <ShareDialog moment={moment.value} onClose={close} />}
      {dialog === "why" && start && <WhyDialog card={start.card} onClose={close} />}
      {dialog === "details" && start && <DetailsDialog moment={start} onClose={close} />}
    </div>
  );
}
