// The screen on which a game is followed, ball by ball.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Moment, Odds, Played } from "../../engine/protocol.js";
import { useJob } from "../../engine/use-job.js";
import { DetailsDialog } from "../../parts/details-dialog.js";
import { Headline, oddsLane } from "../../parts/headline.js";
import { ShareDialog } from "../../parts/share-dialog.js";
import { foretell } from "../../state/game.js";
import { hasNumbers } from "../../state/hand.js";
import { upTo } from "../../state/lists.js";
import { draft, hand, moment, undo } from "../../store/desk.js";
import { pick, played, restart } from "../../store/game.js";
import { preferences } from "../../store/preferences.js";
import { show } from "../../store/screen.js";
import { toast } from "../../store/toast.js";
import { t } from "../../words.js";
import { BallKeys } from "./ball-keys.js";
import { Board } from "./board.js";
import { Caption } from "./caption.js";
import { RecordDialog } from "./record-dialog.js";

function clearBalls(): void {
  restart();
  toast(t("The balls are cleared.", "入賞番号を消しました。"), { label: t("Undo", "元に戻す"), run: undo });
}

export function GameScreen(): VNode {
  const reply = played.value ?? draft.value;
  if (reply && "error" in reply && hasNumbers(hand.value)) return <NoGame why={reply.error.message} />;
  if (!hasNumbers(hand.value) || !moment.value || !played.value || "error" in played.value)
    return <NoGame why={t("Enter a card and its numbers first.", "先にカードの色と番号を入力してください。")} />;
  return <Following moment={moment.value} played={played.value.ok} />;
}

function NoGame({ why }: { why: string }): VNode {
  return (
    <div id="play" class="screen fitted">
      <section>
        <p class="fault">{why}</p>
        <div class="actions">
          {hand.value.balls.length > 0 && (
            <button onClick={clearBalls}>{t("Clear the balls", "入賞番号を消す")}</button>
          )}
          <button class="primary" onClick={() => show("card")}>
            {t("To the card", "カードへ")}
          </button>
        </div>
      </section>
    </div>
  );
}

function Following({ moment, played }: { moment: Moment; played: Played }): VNode {
  const [dialog, setDialog] = useState<"details" | "share" | "record" | null>(null);
  const close = () => setDialog(null);
  const { bet } = preferences.value;
  const job = useJob(oddsLane, { ask: "odds", question: { moment, next: true, bet } });
  const foretold = job.last && foretell(job.last.question.moment, job.last.answer, moment);
  const next = job.answer?.next ?? [];
  const main = ({ headline, medals }: Odds) => ({
    label: t("Worth", "期待値"),
    value: headline.worth,
    detail: medals && t(`${medals} for ${bet}`, `BET${bet}で${medals}枚`),
  });
  return (
    <div id="play" class="screen fitted">
      <Headline id="game-worth" job={job} main={main} foretold={foretold} />
      <div class="stage">
        <Board played={played} next={next} onChest={pick} />
        <div id="side">
          <Slots played={played} />
          <button id="game-details" onClick={() => setDialog("details")}>
            {t("Details", "詳細")}
          </button>
          <button id="share-game" onClick={() => setDialog("share")}>
            {t("Share", "共有")}
          </button>
          <button id="restart" onClick={clearBalls}>
            {t("Restart", "最初から")}
          </button>
        </div>
      </div>
      <Caption moment={moment} played={played} />
      <BallKeys balls={moment.balls} played={played} next={next} onRecord={() => setDialog("record")} />
      {dialog === "details" && <DetailsDialog moment={moment} onClose={close} />}
      {dialog === "share" && <ShareDialog moment={moment} onClose={close} />}
      {dialog === "record" && <RecordDialog moment={moment} played={played} onClose={close} />}
    </div>
  );
}

function Slots({ played: { lottas, drawn } }: { played: Played }): VNode {
  return (
    <ol id="slots" aria-label={t("The balls so far", "ここまでの入賞番号")}>
      {lottas.map((size, lotta) => (
        <li key={lotta}>
          {upTo(size).map((place) => (
            <span key={place}>{drawn[lotta]?.[place - 1]}</span>
          ))}
        </li>
      ))}
    </ol>
  );
}
