// Records only the bet and the win, with any balls that were tapped.
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { ask, askSurely } from "../../engine/engine.js";
import { Fault } from "../../parts/fault.js";
import { shieldFinger } from "../../parts/shield.js";
import { type Box, type Keypad, choose, erase, keypadFor, press } from "../../state/keypad.js";
import { upTo } from "../../state/lists.js";
import { record } from "../../state/log.js";
import { unfollowed } from "../../state/result.js";
import { hand, typeResult } from "../../store/desk.js";
import { newGame } from "../../store/log.js";
import { preferences } from "../../store/preferences.js";
import { t } from "../../words.js";
import { finish, nextCard } from "./finish.js";

interface Props {
  /** Null if only its counts are known. */
  card: string | null;
  /** The balls so far, by lotta. */
  drawn: number[][];
  /** Given if there is a board to go back to. */
  onBack?: () => void;
}

export function ResultPad({ card, drawn, onBack }: Props): VNode {
  const [keypad, setKeypad] = useState(() => keypadFor(preferences.value.bet, hand.value.typed));
  const [fault, setFault] = useState<string | null>(null);
  useLayoutEffect(() => shieldFinger(), []);
  const playedWith = hand.value;
  const { crystals, colours } = playedWith.counts;
  const { bet, win } = keypad;

  const change = (change: (keypad: Keypad) => Keypad) => {
    const next = change(keypad);
    setKeypad(next);
    typeResult({ bet: next.bet, win: next.win });
    setFault(null);
  };
  const save = (win: string) => {
    const balls = drawn.length > 0 ? drawn : null;
    const { cells } = askSurely("form", { ...unfollowed(card, playedWith.counts, Date.now()), balls });
    const tidy = ask("tidy", { ...cells, bet, win });
    if ("error" in tidy) setFault(tidy.error.message);
    else finish(playedWith, tidy.ok, record(newGame(tidy.ok)));
  };
  const box = (own: Box, label: string) => (
    <button
      id={`pad-${own}`}
      class="box"
      aria-current={keypad.box === own}
      onClick={() => change((keypad) => choose(keypad, own))}
    >
      <small>{label}</small>
      <b>{keypad[own]}</b>
    </button>
  );
  const digit = (digit: number) => (
    <button key={digit} id={`digit-${digit}`} onClick={() => change((keypad) => press(keypad, digit))}>
      {digit}
    </button>
  );
  const hint =
    keypad.box === "bet"
      ? t("How many medals did you bet? It is remembered.", "BETした枚数は？（次回から入力不要）")
      : t("How many medals did you win?", "WINの枚数は？");
  return (
    <div id="result" class="screen">
      <section>
        <header>
          <h2>
            {card
              ? t("Bet and win only", "BETとWINだけ記録")
              : t(`${crystals} crystals, ${colours} colours`, `クリスタル${crystals}個・${colours}色`)}
          </h2>
          {onBack && (
            <button id="to-board" onClick={onBack}>
              {t("◀ Board", "◀ 盤面へ")}
            </button>
          )}
        </header>
        <div class="pair">
          {box("bet", t("Bet", "BET"))}
          {box("win", t("Win", "WIN"))}
        </div>
        {fault ? <Fault>{fault}</Fault> : <p class="aside">{hint}</p>}
        <button id="next-card" onClick={nextCard}>
          {t("Next card, without recording", "記録せずに次のカードへ")}
        </button>
      </section>
      <div id="digits" class="keys">
        {upTo(9).map(digit)}
        {digit(0)}
        <button id="erase" aria-label={t("Erase a digit", "1文字消す")} onClick={() => change(erase)}>
          ⌫
        </button>
        <button id="no-win" disabled={!bet || Number(win) > 0} onClick={() => save("0")}>
          {t("No win", "WINなし")}
        </button>
        {keypad.box === "bet" ? (
          <button id="to-win" class="primary" disabled={!bet} onClick={() => change((keypad) => choose(keypad, "win"))}>
            {t("To the win ▶", "WINへ ▶")}
          </button>
        ) : (
          <button id="save" class="primary" disabled={!bet || !win} onClick={() => save(win)}>
            {t("Save", "保存")}
          </button>
        )}
      </div>
    </div>
  );
}
