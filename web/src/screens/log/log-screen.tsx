// The screen of the log: what it says of the rules and the wheel, its games, and its file.
import type { VNode } from "preact";
import { useCheck } from "../../store/check.js";
import { log } from "../../store/log.js";
import { t } from "../../words.js";
import { ClearButton } from "./clear-button.js";
import { ConclusionBox, ConclusionView, WheelPanel } from "./conclusions.js";
import { GameList } from "./game-list.js";
import { Safekeeping, Unsaved } from "./safekeeping.js";
import { Transfer } from "./transfer.js";

export function LogScreen(): VNode {
  const count = log.value.length;
  const check = useCheck();
  const missed = new Set(check.answer?.missed.map((place) => log.value[place].id));
  return (
    <div id="log" class="screen">
      <h1 id="count">{t(`Log: ${count} ${count === 1 ? "game" : "games"}`, `記録: ${count}ゲーム`)}</h1>
      <Unsaved />
      <Transfer />
      {count > 0 ? (
        <>
          <details open>
            <summary>{t("What the log says of the rules", "記録から分かるルール")}</summary>
            <ConclusionBox id="conclusion" job={check}>
              {check.answer && (
                <ConclusionView
                  conclusion={check.answer.conclusion}
                  id="adopt"
                  adopting={t("Adopt these rules", "このルールを使う")}
                />
              )}
            </ConclusionBox>
          </details>
          <WheelPanel />
          <GameList missed={missed} />
          <ClearButton />
        </>
      ) : (
        <p>
          {t(
            "Follow a game to its end, and record what the machine gave. A few dozen games can tell which of our assumed rules hold.",
            "ゲームを最後まで入力したら、実際の結果を記録しましょう。数十ゲームあれば、仮定したルールのどれが実機に合うか分かってきます。",
          )}
        </p>
      )}
      <Safekeeping />
    </div>
  );
}
