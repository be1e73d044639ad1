// A card's grid over a picture, with the colours that were read.
import type { VNode } from "preact";
import { limits } from "../../engine/limits.js";
import { type Corners, type Size, projection } from "../../state/frame.js";
import { upTo } from "../../state/lists.js";

interface Props {
  size: Size;
  corners: Corners;
  colours: number[][] | null;
}

export function Guide({ size, corners, colours }: Props): VNode {
  const { width, height } = limits.value;
  const project = projection(corners);
  const at = (column: number, row: number) => project(column / width, row / height).join(" ");
  const columns = [0, ...upTo(width)].map((column) => `M${at(column, 0)}L${at(column, height)}`);
  const rows = [0, ...upTo(height)].map((row) => `M${at(0, row)}L${at(width, row)}`);
  const lines = [...columns, ...rows].join("");
  const mark = (colour: number, x: number, y: number) => (
    <path
      key={`${x} ${y}`}
      class={`mark c${colour}`}
      d={`M${at(x + 0.3, y + 0.3)}L${at(x + 0.7, y + 0.3)}L${at(x + 0.7, y + 0.7)}L${at(x + 0.3, y + 0.7)}Z`}
    />
  );
  return (
    <svg id="guide" viewBox={`0 0 ${size.width} ${size.height}`} aria-hidden="true">
      <path class="shadow" d={lines} />
      <path d={lines} />
      {colours?.flatMap((cells, row) => cells.map((colour, column) => mark(colour, column, row)))}
    </svg>
  );
}
