// The screen for the game on the card in hand, however much of that card is known.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { answerOf } from "../../engine/engine.js";
import { unknowns } from "../../state/hand.js";
import { draft, hand, known, moment } from "../../store/desk.js";
import { played } from "../../store/game.js";
import { show } from "../../store/screen.js";
import { t } from "../../words.js";
import { Following } from "./following.js";
import { clearBalls } from "./restart.js";
import { ResultPad } from "./result-pad.js";
import { useWakeLock } from "./use-wake-lock.js";

export function GameScreen(): VNode {
  if (moment.value && known.value === "numbers" && unknowns(hand.value) > 0) return <Unread />;
  if (known.value === "counts" || answerOf(played.value)) return <Playing />;
  const reply = played.value ?? draft.value;
  if (reply && "error" in reply) return <NoGame why={reply.error.message} />;
  return (
    <NoGame
      why={t(
        "Enter a card first. Its counts of crystals and colours are enough.",
        "先にカードを入力してください。クリスタル数と色数だけでも記録できます。",
      )}
    />
  );
}

function Playing(): VNode {
  useWakeLock();
  const now = moment.value;
  const game = answerOf(played.value);
  const [isResultOnly, setResultOnly] = useState(Boolean(hand.value.typed.win) && !game?.is_over);
  if (!now || !game) return <ResultPad />;
  if (isResultOnly) return <ResultPad onBack={() => setResultOnly(false)} />;
  return <Following moment={now} played={game} onResultOnly={() => setResultOnly(true)} />;
}

/** Balls need every number, but the bet and the win do not. */
function Unread(): VNode {
  const [isResultOnly, setResultOnly] = useState(Boolean(hand.value.typed.win));
  if (isResultOnly) return <ResultPad onBack={() => setResultOnly(false)} />;
  const why = t(
    "To follow the balls, give each “?” on the card its number.",
    "ボールを追うには、カードの「?」に番号を入れてください。",
  );
  return (
    <NoGame why={why}>
      <button id="result-only" onClick={() => setResultOnly(true)}>
        {t("Bet and win only", "BET・WINだけ")}
      </button>
    </NoGame>
  );
}

function NoGame({ why, children }: { why: string; children?: VNode }): VNode {
  return (
    <div id="play" class="screen">
      <section>
        <p class="fault">{why}</p>
        <div class="actions">
          {hand.value.balls.length > 0 && (
            <button onClick={clearBalls}>{t("Clear the balls", "入賞番号を消す")}</button>
          )}
          {children}
          <button class="primary" onClick={() => show("card")}>
            {t("To the card", "カードへ")}
          </button>
        </div>
      </section>
    </div>
  );
}
