// A key for each pocket, with the worth if that number comes next. A card with no numbers has only a key for a miss.
import type { VNode } from "preact";
import type { NextBall, Played } from "../../engine/protocol.js";
import { shieldFinger } from "../../parts/shield.js";
import { ballsLeft } from "../../state/game.js";
import { upTo } from "../../state/lists.js";
import { canTakeBack, land } from "../../store/game.js";
import { t } from "../../words.js";

/** The keypad's columns, whose last row also holds undo. */
const COLUMNS = 7;
/** The columns that the key for a miss takes. */
const MISS_COLUMNS = 4;

interface Props {
  played: Played;
  next: NextBall[];
  isOver: boolean;
  onRecord(): void;
  /** Given if the game has ended before its last ball. */
  onAddRest?: () => void;
  onBack(): void;
}

export function BallKeys({ played, next, isOver, onRecord, onAddRest, onBack }: Props): VNode {
  const { stand_ins, pockets, drawn } = played;
  const places = stand_ins ? MISS_COLUMNS : pockets;
  const rows = Math.floor(places / COLUMNS) + 1;
  const left = ballsLeft(played);
  const key = (ball: number) => {
    const own = next.find(({ number }) => number === ball);
    return (
      <button
        key={ball}
        id={`ball-${ball}`}
        disabled={drawn.flat().includes(ball)}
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
  // Undo never moves, and nothing that loses the game takes the keys' place.
  return (
    <div id="balls" class="keys" style={{ "--rows": rows, "--undo-columns": COLUMNS - (places % COLUMNS) }}>
      {isOver ? (
        <button id="record" class={rows > 1 ? "primary above" : "primary beside"} onClick={onRecord}>
          {t("Record the result", "結果を記録する")}
        </button>
      ) : stand_ins ? (
        <MissKey ball={stand_ins.miss} />
      ) : (
        upTo(pockets).map(key)
      )}
      {isOver && onAddRest && (
        <button id="add-rest" class="beside" onClick={onAddRest}>
          {t(left > 1 ? `Add the last ${left} balls` : "Add the last ball", `残り${left}球も入力`)}
        </button>
      )}
      <button key="back" id="take-back" disabled={!canTakeBack.value} onClick={onBack}>
        {t("↶ Undo", "↶ 戻す")}
      </button>
    </div>
  );
}

/** No ball can miss until a crystal has gone. */
function MissKey({ ball }: { ball: number | null }): VNode {
  const miss = () => {
    if (ball !== null) land(ball);
    shieldFinger();
  };
  return (
    <button id="miss" class="beside" disabled={ball === null} onClick={miss}>
      <b>{t("Miss", "ハズレ")}</b>
    </button>
  );
}
