// What the Log says of its own safety.
import type { VNode } from "preact";
import { ExportButtons } from "../../parts/export-buttons.js";
import { riskWords, unexportedWords } from "../../parts/risk-words.js";
import { areMany } from "../../state/risk.js";
import { log, unsavedGames } from "../../store/log.js";
import { hasOwnStorage, risk, unexported } from "../../store/safekeeping.js";
import { flush } from "../../store/storage.js";
import { t } from "../../words.js";

export function Unsaved(): VNode | null {
  const games = unsavedGames.value;
  if (games === 0) return null;
  return (
    <div id="unsaved" class="warning" role="alert">
      {t(
        `${games} ${games === 1 ? "game" : "games"} could not be saved, and will be lost when this page closes. Export the log now.`,
        `${games}ゲームを保存できていません。このページを閉じると消えるので、今すぐ書き出してください。`,
      )}
      <div class="actions">
        <ExportButtons id="export-unsaved" />
        <button id="save-again" onClick={flush}>
          {t("Try again", "もう一度保存")}
        </button>
      </div>
    </div>
  );
}

export function Safekeeping(): VNode {
  const isOverdue = areMany(unexported.value);
  const sentences = [
    isOverdue && unexportedWords(unexported.value),
    riskWords(risk.value),
    risk.value === "seven-days" &&
      t(
        "The home-screen app has a log of its own: open it once while online, export here, and import there.",
        "ホーム画面のアプリの記録は別になります。電波のある所で一度開き、ここで書き出した記録を読み込んでください。",
      ),
    hasOwnStorage &&
      log.value.length === 0 &&
      t(
        "Games logged in Safari are not shown here. Export them there, and import them here.",
        "Safari で付けた記録はここには出ません。Safari で書き出して、ここで読み込んでください。",
      ),
  ];
  return (
    <p id="safekeeping" class={isOverdue ? "warning" : "aside"}>
      {sentences.filter(Boolean).join(t(" ", ""))}
    </p>
  );
}
