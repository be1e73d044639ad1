// The card's cells, under the finger.
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { settings } from "../../engine/limits.js";
import type { Draft } from "../../engine/protocol.js";
import { type Desk, endStroke, paint, placeNumber } from "../../state/entering.js";
import type { Cell, Hand } from "../../state/hand.js";
import { type Point, cellAt, cellsCrossed } from "../../state/stroke.js";
import { act, adjust, desk, hand } from "../../store/desk.js";
import { t } from "../../words.js";
import { colourName } from "./colours.js";

/** Crystals with no number are marked once so few numbers are left that one may have been forgotten. */
const FEW_LEFT = 3;

export const isStroking = signal(false);

interface Stroke {
  at: Point;
  atStart: Hand;
}

function tap(cell: Cell): void {
  if (desk.value.tool === "numbers") act("number", (desk) => placeNumber(desk, cell, settings.value.pockets));
  else act("paint", (desk) => paint(desk, cell));
}

/** A whole stroke is one step. */
function paintAlong(cells: Cell[], { atStart }: Stroke): void {
  const paintAll = (desk: Desk) => cells.reduce(paint, desk);
  if (hand.value === atStart) act("paint", paintAll);
  else adjust(paintAll);
}

export function Grid({ draft }: { draft: Draft | null }): VNode {
  const grid = useRef<HTMLDivElement>(null);
  const stroke = useRef<Stroke | null>(null);
  const { colours } = hand.value;

  const place = ({ clientX, clientY }: PointerEvent): Point => {
    const box = grid.current?.getBoundingClientRect() ?? new DOMRect();
    return {
      x: ((clientX - box.left) / box.width) * colours[0].length,
      y: ((clientY - box.top) / box.height) * colours.length,
    };
  };
  const press = (event: PointerEvent) => {
    if (!event.isPrimary || event.button !== 0) return;
    if (desk.value.tool !== "numbers") {
      grid.current?.setPointerCapture(event.pointerId);
      stroke.current = { at: place(event), atStart: hand.value };
      isStroking.value = true;
    }
    tap(cellAt(place(event)));
  };
  const drag = (event: PointerEvent) => {
    if (!stroke.current || !event.isPrimary) return;
    paintAlong(cellsCrossed(stroke.current.at, place(event)), stroke.current);
    stroke.current.at = place(event);
  };
  const release = () => {
    const atStart = stroke.current?.atStart;
    stroke.current = null;
    isStroking.value = false;
    if (atStart) adjust((desk) => endStroke(desk, atStart));
  };
  return (
    <div
      ref={grid}
      id="grid"
      role="group"
      aria-label={t("The card", "カード")}
      style={{ "--rows": colours.length }}
      onPointerDown={press}
      onPointerMove={drag}
      onPointerUp={release}
      onPointerCancel={release}
      // Else Chrome takes a quick stroke for a fling, and spends the next tap on stopping it.
      onTouchMove={(event) => event.preventDefault()}
    >
      {colours.flatMap((cells, row) => cells.map((_, column) => cellButton(hand.value, { row, column }, draft)))}
    </div>
  );
}

function cellButton({ colours, numbers }: Hand, cell: Cell, draft: Draft | null): VNode {
  const { row, column } = cell;
  const index = row * colours[0].length + column;
  const colour = colours[row][column];
  const number = numbers[row][column];
  const differs = (down: number, right: number) => colour !== 0 && colours[row + down]?.[column + right] !== colour;
  const classes = [
    `c${colour}`,
    differs(-1, 0) && "top",
    differs(1, 0) && "bottom",
    differs(0, -1) && "left",
    differs(0, 1) && "right",
    draft?.doubled.includes(number) && "doubled",
    draft && draft.missing.length <= FEW_LEFT && draft.bare.includes(index) && "bare",
  ];
  const where = t(`Row ${row + 1}, column ${column + 1}`, `${row + 1}段目 ${column + 1}列目`);
  return (
    <button
      key={index}
      class={classes.filter(Boolean).join(" ")}
      data-letter={colour ? colourName(colour)[0].toUpperCase() : ""}
      aria-label={`${where}: ${colourName(colour)} ${number || ""}`}
      // Only a click by the keyboard has no count; a pointer has been dealt with.
      onClick={(event) => event.detail === 0 && tap(cell)}
    >
      {number || ""}
    </button>
  );
}
