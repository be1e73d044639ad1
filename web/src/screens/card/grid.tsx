// The card's cells, under the finger.
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { settings } from "../../engine/limits.js";
import type { CardSoFar } from "../../engine/protocol.js";
import { type Desk, paint } from "../../state/entering.js";
import { type Cell, type Hand, UNKNOWN, unpainted } from "../../state/hand.js";
import { oddCells } from "../../state/known.js";
import { tapCell } from "../../state/numbering.js";
import { type Point, cellAt, cellsCrossed } from "../../state/stroke.js";
import { adjust, desk, hand, undo } from "../../store/desk.js";
import { edit, finishStroke, renumber } from "../../store/entering.js";
import { t } from "../../words.js";
import { colourName } from "./colours.js";

/** Cells with no colour, and crystals with no number, are marked once so few are left that they may be forgotten. */
const FEW_LEFT = 3;
/** In cells. A finger that moves further is swiping, and not tapping. */
const TAP_REACH = 0.6;

export const isStroking = signal(false);

interface Stroke {
  from: Point;
  at: Point;
  atStart: Hand;
  isTap: boolean;
}

function tap(cell: Cell): void {
  if (desk.value.tool === "numbers") renumber((desk) => tapCell(desk, cell, settings.value.pockets));
  else edit("paint", (desk) => paint(desk, cell));
}

/** A whole stroke is one step. */
function paintAlong(cells: Cell[], { atStart }: Stroke): void {
  const paintAll = (desk: Desk) => cells.reduce(paint, desk);
  if (hand.value === atStart) edit("paint", paintAll);
  else adjust(paintAll);
}

export function Grid({ draft }: { draft: CardSoFar | null }): VNode {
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
  const isPainting = () => desk.value.tool !== "numbers";
  const press = (event: PointerEvent) => {
    if (!event.isPrimary || event.button !== 0) return;
    const from = place(event);
    grid.current?.setPointerCapture(event.pointerId);
    stroke.current = { from, at: from, atStart: hand.value, isTap: true };
    isStroking.value = isPainting();
    if (isPainting()) tap(cellAt(from));
  };
  const drag = (event: PointerEvent) => {
    const moving = stroke.current;
    if (!moving || !event.isPrimary) return;
    const to = place(event);
    if (isPainting()) paintAlong(cellsCrossed(moving.at, to), moving);
    moving.at = to;
    moving.isTap &&= Math.hypot(to.x - moving.from.x, to.y - moving.from.y) < TAP_REACH;
  };
  const lift = (event: PointerEvent): Stroke | null => {
    if (!event.isPrimary) return null;
    const ended = stroke.current;
    stroke.current = null;
    isStroking.value = false;
    return ended;
  };
  const release = (event: PointerEvent) => {
    const ended = lift(event);
    if (!ended) return;
    if (isPainting()) finishStroke(ended.atStart);
    else if (ended.isTap) tap(cellAt(ended.from));
  };
  // The phone took the stroke for a gesture of its own, so it was not meant to paint.
  const cancel = (event: PointerEvent) => {
    const ended = lift(event);
    if (ended && ended.atStart !== hand.value) undo();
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
      onPointerCancel={cancel}
      // Else Chrome takes a quick stroke for a fling, and spends the next tap on stopping it.
      onTouchMove={(event) => event.preventDefault()}
    >
      {colours.flatMap((cells, row) => cells.map((_, column) => cellButton(desk.value, { row, column }, draft)))}
    </div>
  );
}

function cellButton({ hand, ring }: Desk, cell: Cell, draft: CardSoFar | null): VNode {
  const { colours, numbers } = hand;
  const { row, column } = cell;
  const index = row * colours[0].length + column;
  const colour = colours[row][column];
  const number = numbers[row][column];
  const face = number === UNKNOWN ? "?" : number || "";
  const differs = (down: number, right: number) => colour !== 0 && colours[row + down]?.[column + right] !== colour;
  const classes = [
    `c${colour}`,
    differs(-1, 0) && "top",
    differs(1, 0) && "bottom",
    differs(0, -1) && "left",
    differs(0, 1) && "right",
    draft?.doubled.includes(number) && "doubled",
    draft && draft.missing.length <= FEW_LEFT && draft.bare.includes(index) && "bare",
    colour === 0 && !hand.vouched.colours && unpainted(hand) <= FEW_LEFT && "forgotten",
    colour === 0 && hand.pictured && "doubtful",
    number === UNKNOWN && "unknown",
    draft && oddCells(hand, draft).includes(index) && "odd",
    ring?.row === row && ring.column === column && "ringed",
  ];
  const where = t(`Row ${row + 1}, column ${column + 1}`, `${row + 1}段目 ${column + 1}列目`);
  return (
    <button
      key={index}
      class={classes.filter(Boolean).join(" ")}
      data-letter={colour ? colourName(colour)[0].toUpperCase() : ""}
      aria-label={`${where}: ${colourName(colour)} ${face}`}
      // Only a click by the keyboard has no count; a pointer has been dealt with.
      onClick={(event) => event.detail === 0 && tap(cell)}
    >
      {face}
    </button>
  );
}
