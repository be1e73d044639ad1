// Records only the bet and the win, with any balls and chests that were tapped.
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { ask, askSurely } from "../../engine/engine.js";
import { Fault } from "../../parts/fault.js";
import { shieldFinger } from "../../parts/shield.js";
import { type Box, type Keypad, choose, erase, keypadFor, press } from "../../state/keypad.js";
import { upTo } from "../../state/lists.js";
import { record } from "../../state/log.js";
import { hand, moment, typeResult } from "../../store/desk.js";
import { entryInHand } from "../../store/game.js";
import { newGame } from "../../store/log.js";
import { preferences } from "../../store/preferences.js";
import { t } from "../../words.js";
import { finish, nextCard } from "./finish.js";

interface Props {
  /** Given if there is a board to go back to. */
  onBack?: () => void;
}

export function ResultPad({ onBack }: Props): VNode {
  const typed = keypadFor(preferences.value.bet, hand.value.typed);
  const [{ box: chosen, isFresh }, setKeypad] = useState(typed);
  // The figures are the hand's, which an undo may change meanwhile.
  const keypad = { ...typed, box: chosen, isFresh };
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
    const { cells } = askSurely("form", entryInHand());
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
            {moment.value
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
