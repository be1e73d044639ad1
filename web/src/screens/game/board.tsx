// The board during a game: the engine's drawing, moved through its frames.
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { showFrame } from "../../../../src/report/html/board.js";
import type { Earned, BoardState, NextBall, Played } from "../../engine/protocol.js";
import { shieldFinger } from "../../parts/shield.js";
import { land, pick } from "../../store/game.js";

/** How long each kind of frame stays. Short, since the next ball does not wait. */
const PAUSE_MS: Record<string, number> = { hit: 320, gone: 120, fall: 110 };

interface Props {
  played: Played;
  next: NextBall[];
  /** The odds-up whose group is outlined. */
  marked: Earned | null;
}

export function Board({ played: { svg, frames, stand_ins, is_over }, next, marked }: Props): VNode {
  const board = useRef<HTMLDivElement>(null);
  const shown = useRef({ svg: "", frames: 0 });

  // Frames that are new are played; otherwise the board jumps to the last.
  useLayoutEffect(() => {
    const goesOn = shown.current.svg === svg && shown.current.frames < frames.length;
    const moves = goesOn && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    let timer = 0;
    const run = ([frame, ...rest]: BoardState[]) => {
      const drawing = board.current?.querySelector("svg");
      if (drawing) showFrame(drawing, frame);
      if (rest.length > 0) timer = window.setTimeout(() => run(rest), PAUSE_MS[frame.phase] ?? 0);
    };
    run(frames.slice(moves ? shown.current.frames : -1));
    shown.current = { svg, frames: frames.length };
    return () => window.clearTimeout(timer);
  }, [svg, frames]);

  useLayoutEffect(() => {
    for (const cell of board.current?.querySelectorAll<SVGElement>(".cell[data-number]") ?? []) {
      cell.dataset.hope = next.find(({ number }) => String(number) === cell.dataset.number)?.hope ?? "";
    }
  }, [svg, next]);

  useLayoutEffect(() => {
    const drawing = board.current?.querySelector("svg");
    const hit = frames.find(({ lotta, phase }) => lotta === marked?.lotta && phase === "hit");
    if (!drawing || !marked || !hit) return;
    const outlines = marked.crystals.flatMap((label) => outline(drawing, label, hit) ?? []);
    return () => outlines.forEach((outline) => outline.remove());
  }, [svg, frames, marked]);

  const click = ({ target }: MouseEvent) => {
    if (!(target instanceof Element)) return;
    const chests = [...(board.current?.querySelectorAll(".chest") ?? [])];
    const column = chests.findIndex((chest) => chest.contains(target));
    const label = target.closest<SVGElement>(".crystal")?.dataset.label;
    const ball = label && !is_over && stand_ins?.hits[Number(label) - 1];
    if (column >= 0) pick(column + 1);
    if (ball) land(ball);
    shieldFinger();
  };
  return (
    <div
      ref={board}
      id="board"
      class={stand_ins ? "unnumbered" : undefined}
      onClick={click}
      dangerouslySetInnerHTML={{ __html: svg }}
    />
  );
}

/** Outlines a crystal where it stood in a frame, over whatever has fallen there since. */
function outline(drawing: SVGSVGElement, label: number, { drops }: BoardState): Element | null {
  const crystal = drawing.querySelector(`.crystal[data-label="${label}"]`);
  const copy = crystal?.querySelector(".outline")?.cloneNode();
  if (!(copy instanceof SVGElement)) return null;
  const fallen = (drops[label - 1] ?? 0) * Number(drawing.dataset.cell);
  copy.setAttribute("class", "marked");
  copy.setAttribute("transform", `translate(0 ${fallen})`);
  copy.dataset.label = String(label);
  crystal?.parentElement?.append(copy);
  return copy;
}
