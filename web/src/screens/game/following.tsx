// A game that is followed, ball by ball.
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Moment, ShownOdds, Played } from "../../engine/protocol.js";
import { useJob } from "../../engine/use-job.js";
import { DetailsDialog } from "../../parts/details-dialog.js";
import { Headline, oddsLane } from "../../parts/headline.js";
import { ShareDialog } from "../../parts/share-dialog.js";
import { shieldFinger } from "../../parts/shield.js";
import { askedAbout, ballsLeft, foretell } from "../../state/game.js";
import { upTo } from "../../state/lists.js";
import { takeBack } from "../../store/game.js";
import { preferences } from "../../store/preferences.js";
import { t } from "../../words.js";
import { BallKeys } from "./ball-keys.js";
import { Board } from "./board.js";
import { Caption } from "./caption.js";
import { nextCard } from "./finish.js";
import { RecordDialog } from "./record-dialog.js";
import { clearBalls } from "./restart.js";

interface Props {
  moment: Moment;
  played: Played;
  onResultOnly(): void;
}

export function Following({ moment, played, onResultOnly }: Props): VNode {
  const [dialog, setDialog] = useState<"details" | "share" | "record" | null>(null);
  const close = () => setDialog(null);
  const hasNumbers = played.stand_ins === null;
  const hasBegun = moment.balls.length > 0;

  // The wheel goes on after a full clear, and the test of the wheel wants its balls.
  const [addingFrom, setAddingFrom] = useState<number | null>(null);
  const isAddingRest = addingFrom !== null;
  const lacksBalls = played.is_over && hasNumbers && ballsLeft(played) > 0;
  const isOver = played.is_over && !(lacksBalls && isAddingRest);
  useLayoutEffect(() => {
    if (isOver) shieldFinger();
  }, [isOver]);
  useLayoutEffect(() => setAddingFrom(null), [played.is_over]);

  const { bet } = preferences.value;
  const job = useJob(oddsLane, { ask: "odds", question: { moment, next: true, bet } });
  const foretold = job.last && foretell(job.last.question.moment, job.last.answer, moment);
  const next = (hasNumbers && job.answer?.next) || [];
  const main = ({ headline, medals }: ShownOdds) => ({
    label: t("Worth", "期待値"),
    value: headline.worth,
    detail: medals && t(`${medals} for ${bet}`, `BET${bet}で${medals}枚`),
  });
  const asked = askedAbout(moment, played);
  return (
    <div id="play" class="screen fitted">
      <Headline id="game-worth" job={job} main={main} foretold={foretold} />
      <div class="stage">
        <Board played={played} next={next} marked={asked && asked.among > 1 ? asked.earned : null} />
        <div id="side">
          <Slots played={played} />
          {/* The report would list cells' positions as if they were balls. */}
          <button id="game-details" disabled={!hasNumbers && hasBegun} onClick={() => setDialog("details")}>
            {t("Details", "詳細")}
          </button>
          <button id="share-game" onClick={() => setDialog("share")}>
            {t("Share", "共有")}
          </button>
          <button id="restart" class="whole" disabled={!hasBegun} onClick={clearBalls}>
            {t("Restart", "最初から")}
          </button>
          {played.is_over ? (
            <button key="next" id="next-card" class="whole" onClick={nextCard}>
              {t("Next card ▶", "次のカードへ ▶")}
            </button>
          ) : (
            <button key="result" id="result-only" class="whole" onClick={onResultOnly}>
              {t("Bet and win only", "BET・WINだけ")}
            </button>
          )}
        </div>
      </div>
      <Caption moment={moment} played={played} isAddingRest={lacksBalls && isAddingRest} />
      <BallKeys
        played={played}
        next={next}
        isOver={isOver}
        onRecord={() => setDialog("record")}
        onAddRest={lacksBalls ? () => setAddingFrom(moment.balls.length) : undefined}
        onBack={addingFrom === moment.balls.length ? () => setAddingFrom(null) : takeBack}
      />
      {dialog === "details" && <DetailsDialog moment={moment} onClose={close} />}
      {dialog === "share" && <ShareDialog moment={moment} onClose={close} />}
      {dialog === "record" && <RecordDialog onClose={close} />}
    </div>
  );
}

/** Without the card's numbers, a ball is only ticked off. */
function Slots({ played: { lottas, drawn, stand_ins } }: { played: Played }): VNode {
  const face = (ball?: number) => ball && (stand_ins ? "✓" : ball);
  return (
    <ol id="slots" aria-label={t("The balls so far", "ここまでのボール")}>
      {lottas.map((size, lotta) => (
        <li key={lotta}>
          {upTo(size).map((place) => (
            <span key={place}>{face(drawn[lotta]?.[place - 1])}</span>
          ))}
        </li>
      ))}
    </ol>
  );
}
