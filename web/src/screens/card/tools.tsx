// The colours, the eraser, the numbers and undo.
import type { VNode } from "preact";
import { limits } from "../../engine/limits.js";
import { ERASER, type Tool, chooseTool } from "../../state/entering.js";
import { upTo } from "../../state/lists.js";
import { adjust, desk, hand, lastStep, undo } from "../../store/desk.js";
import { t } from "../../words.js";
import { colourName } from "./colours.js";

export function Tools(): VNode {
  const colours = Math.max(limits.value.colours, ...hand.value.colours.flat());
  const toolButton = (id: string, tool: Tool, label: string, style?: string) => (
    <button
      key={id}
      id={id}
      class={style}
      aria-pressed={desk.value.tool === tool}
      onClick={() => adjust((desk) => chooseTool(desk, tool))}
    >
      {label}
    </button>
  );
  return (
    <div id="tools">
      {upTo(colours).map((colour) => toolButton(`colour-${colour}`, colour, colourName(colour), `c${colour}`))}
      {toolButton("colour-0", ERASER, t("Erase", "消す"))}
      {toolButton("numbering", "numbers", t("123", "番号"))}
      <button id="undo" disabled={!lastStep.value} onClick={undo}>
        {t("Undo", "戻す")}
      </button>
    </div>
  );
}
