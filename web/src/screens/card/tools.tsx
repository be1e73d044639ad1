// The colours and the eraser.
import type { VNode } from "preact";
import { limits } from "../../engine/limits.js";
import { ERASER, chooseTool } from "../../state/entering.js";
import { upTo } from "../../state/lists.js";
import { adjust, desk, hand } from "../../store/desk.js";
import { t } from "../../words.js";
import { colourName } from "./colours.js";

export function Tools(): VNode {
  const colours = Math.max(limits.value.colours, ...hand.value.colours.flat());
  return (
    <div id="tools">
      {[...upTo(colours), ERASER].map((tool) => (
        <button
          key={tool}
          id={`colour-${tool}`}
          class={`c${tool}`}
          aria-pressed={desk.value.tool === tool}
          onClick={() => adjust((desk) => chooseTool(desk, tool))}
        >
          {tool === ERASER ? t("Erase", "消す") : colourName(tool)}
        </button>
      ))}
    </div>
  );
}
