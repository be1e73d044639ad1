// A card's grid over a picture.
import type { VNode } from "preact";
import { askSurely } from "../../engine/engine.js";
import type { Corners, Size } from "../../state/frame.js";

export function Guide({ size, corners }: { size: Size; corners: Corners }): VNode {
  const rows = askSurely("crossings", corners);
  const columns = (rows.at(0) ?? []).map((_, column) => rows.map((row) => row[column]));
  const lines = [[...corners, corners[0]], ...rows, ...columns].map((spots) => `M${spots.join("L")}`).join("");
  return (
    <svg class="guide" viewBox={`0 0 ${size.width} ${size.height}`} aria-hidden="true">
      <path class="shadow" d={lines} />
      <path d={lines} />
    </svg>
  );
}
