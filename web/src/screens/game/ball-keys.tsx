// A key for each pocket, with the worth if that number comes next.
import type { VNode } from "preact";
import type { NextBall, Played } from "../../engine/protocol.js";
import { sum, upTo } from "../../state/lists.js";
import { land, takeBack } from "../../store/game.js";
import { t } from "../../words.js";

/** The keypad's columns, whose last row also holds undo. */
const COLUMNS = 7;

interface Props {
  balls: number[];
  played: Played;
  next: NextBall[];
  onRecord(): void;
}

export function BallKeys({ balls, played: { lottas, pockets }, next, onRecord }: Props): VNode {
  const isOver = balls.length === sum(lottas);
  const key = (ball: number) => {
    const own = next.find(({ number }) => number === ball);
    return (
      <button
        key={ball}
        id={`ball-${ball}`}
        disabled={balls.includes(ball)}
        title={own?.effects}
        data-hope={own?.hope}
        data-payout-rate={own?.payout_rate}
        onClick={() => land(ball)}
      >
        <b>{ball}</b>
        <small>{own?.worth}</small>
      </button>
    );
  };
  return (
    <div id="balls" class={isOver ? "keys over" : "keys"}>
      {isOver ? (
        <button id="record" class="primary" onClick={onRecord}>
          {t("Record what the machine gave", "実際の結果を記録する")}
        </button>
      ) : (
        upTo(pockets).map(key)
      )}
      <button
        key="back"
        id="take-back"
        disabled={balls.length === 0}
        style={{ "--span": COLUMNS - (pockets % COLUMNS) }}
        onClick={takeBack}
      >
        {t("↶ Undo", "↶ 戻す")}
      </button>
    </div>
  );
}
