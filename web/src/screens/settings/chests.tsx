// The chests over a board: a box for the odds of each, and a line for where they open.
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { limits, settings } from "../../engine/limits.js";
import { lineWords, settingName } from "../../parts/setting-words.js";
import { upTo } from "../../state/lists.js";
import { lineAt } from "../../state/settings.js";
import { t } from "../../words.js";
import { choose } from "./change.js";
import { RuleField } from "./fields.js";
import { Setting } from "./setting.js";

/** A made-up game in progress: how many cells each column has left. */
const COLUMNS = [1, 4, 6, 3, 2, 0];
const ARROWS: Record<string, number> = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 };

export function Chests(): VNode {
  const { values, defaults } = settings.value;
  const oddsHint = t("What each chest shows before the first ball.", "ゲーム開始時に宝箱に出ているオッズです。");
  const lineHint = t("Drag or tap to where a chest opens.", "宝箱が開く高さに、線をドラッグかタップで合わせます。");
  return (
    <>
      <Setting rule="chest_odds" hint={oddsHint}>
        <div class="chest-odds">
          {values.chest_odds.map((odds, index) => (
            <RuleField
              key={index}
              rule="chest_odds"
              entry={index + 1}
              label={t(`Chest ${index + 1} from the left`, `左から${index + 1}番目の宝箱`)}
              value={odds}
              usual={defaults.chest_odds[index] ?? ""}
            />
          ))}
        </div>
      </Setting>
      <LineBoard />
      <Setting rule="chest_line" hint={lineHint} />
    </>
  );
}

function LineBoard(): VNode {
  const rows = limits.value.height;
  const board = useRef<HTMLDivElement>(null);
  const [dragged, setDragged] = useState<number | null>(null);
  const line = dragged ?? settings.value.values.chest_line;
  const share = (cells: number) => `${(100 * Math.min(cells, rows)) / rows}%`;
  const put = (next: number) => choose("chest_line", String(next));

  const under = ({ clientY }: MouseEvent) => {
    const box = board.current?.getBoundingClientRect();
    return box ? lineAt((clientY - box.top) / box.height, rows) : line;
  };
  const drop = () => {
    if (dragged !== null) put(dragged);
    setDragged(null);
  };
  const step = (event: KeyboardEvent) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    put(lineAt(1 - (line + ARROWS[event.key]) / rows, rows));
  };

  // Only the handle holds a finger, so a swipe over the rest of the board scrolls the screen.
  return (
    <div id="line-board" ref={board} onClick={(event) => put(under(event))}>
      {COLUMNS.map((cells, column) => (
        <div key={column} class="pile">
          {upTo(cells).map((cell) => (
            <i key={cell} style={{ height: share(1) }} />
          ))}
          <b class={cells <= line ? "opened" : undefined} style={{ height: share(1) }}>
            {cells <= line && "WIN"}
          </b>
        </div>
      ))}
      <div class="chest-line" style={{ bottom: share(line) }}>
        <div
          id="set-chest_line"
          role="slider"
          tabIndex={0}
          aria-label={settingName("chest_line")}
          aria-orientation="vertical"
          aria-valuemin={0}
          aria-valuemax={rows - 1}
          aria-valuenow={line}
          aria-valuetext={lineWords(line)}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            setDragged(line);
          }}
          onPointerMove={(event) => dragged !== null && setDragged(under(event))}
          // Else Chrome takes a quick drag for a fling, and spends the next tap on stopping it.
          onTouchMove={(event) => event.preventDefault()}
          onPointerUp={drop}
          onPointerCancel={() => setDragged(null)}
          onClick={(event) => event.stopPropagation()}
          onKeyDown={step}
        >
          <span>↕ {lineWords(line)}</span>
        </div>
      </div>
    </div>
  );
}
