// The board during a game: the engine's drawing, moved through its frames.
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { showFrame } from "../../../../src/report/html/board.js";
import type { Frame, NextBall, Played } from "../../engine/protocol.js";

/** How long each kind of frame stays. Short, since the next ball does not wait. */
const PAUSE_MS: Record<string, number> = { hit: 320, gone: 120, fall: 110 };

interface Props {
  played: Played;
  next: NextBall[];
  onChest(chest: number): void;
}

export function Board({ played: { svg, frames }, next, onChest }: Props): VNode {
  const board = useRef<HTMLDivElement>(null);
  const shown = useRef({ svg: "", frames: 0 });

  // Frames that are new are played; otherwise the board jumps to the last.
  useLayoutEffect(() => {
    const goesOn = shown.current.svg === svg && shown.current.frames < frames.length;
    const moves = goesOn && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    let timer = 0;
    const run = ([frame, ...rest]: Frame[]) => {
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

  const click = ({ target }: MouseEvent) => {
    const chests = [...(board.current?.querySelectorAll(".chest") ?? [])];
    const column = chests.findIndex((chest) => target instanceof Node && chest.contains(target));
    if (column >= 0) onChest(column + 1);
  };
  return <div ref={board} id="board" onClick={click} dangerouslySetInnerHTML={{ __html: svg }} />;
}
