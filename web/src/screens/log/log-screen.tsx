// The screen of the log: the evening, what the log says of the rules and the wheel, its games, and its file.
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { hasAllBalls, hasWheelNumbers } from "../../engine/layouts.js";
import { useJob } from "../../engine/use-job.js";
import { canCheck, checking, namedEntries } from "../../store/check.js";
import { log } from "../../store/log.js";
import { t } from "../../words.js";
import { ClearButton } from "./clear-button.js";
import { RulesPanel, WheelPanel } from "./conclusions.js";
import { EveningPanel } from "./evening-panel.js";
import { gamesWords } from "./figures.js";
import { GameList } from "./game-list.js";
import { Safekeeping, Unsaved } from "./safekeeping.js";
import { useReached } from "./steady.js";
import { Transfer } from "./transfer.js";

export function LogScreen(): VNode {
  const count = log.value.length;
  return (
    <div id="log" class="screen">
      <h1 id="count">{t("Log: ", "記録: ") + gamesWords(count)}</h1>
      <Unsaved />
      {count > 0 ? (
        <Contents />
      ) : (
        <p>
          {t(
            "Record a game to see how your evening is going. The counts of crystals and colours, the BET and the WIN are enough.",
            "ゲームを記録すると、その日の収支とカードの期待値が分かります。クリスタルと色の数、BET と WIN だけでも記録できます。",
          )}
        </p>
      )}
      <Transfer />
      <Safekeeping />
      {count > 0 && <ClearButton />}
    </div>
  );
}

function Contents(): VNode {
  const check = useJob(checking, canCheck.value ? { ask: "check", question: namedEntries.value } : null);
  const list = useRef<HTMLDivElement>(null);
  const isHeld = useReached(list);
  const missed = new Set(check.answer?.missed.map((place) => log.value[place].id));
  return (
    <div>
      <EveningPanel isHeld={isHeld} />
      <RulesPanel check={check} isHeld={isHeld} />
      {log.value.some(({ entry }) => hasAllBalls(entry) && hasWheelNumbers(entry)) && <WheelPanel isHeld={isHeld} />}
      <h2>{t("Games", "ゲーム一覧")}</h2>
      <div ref={list}>
        <GameList missed={missed} />
      </div>
    </div>
  );
}
