// The board during a game: the engine's drawing, moved through its frames.
import { type Frame, showFrame } from "../../src/report/html/board.js";
import { fill, fromEngine, h } from "./dom.js";
import type { Next, Played } from "./protocol.js";

/** How long each kind of frame stays. Short, since the next ball does not wait. */
const PAUSE_MS: Record<string, number> = { hit: 320, gone: 120, fall: 110 };

export class Board {
  readonly element = h("div", { id: "board" });
  private drawing = "";
  private shown = 0;
  private timer = 0;

  constructor(onChest: (chest: number) => void) {
    this.element.addEventListener("click", ({ target }) => {
      const chest = target instanceof Element ? target.closest(".chest") : null;
      if (chest) onChest([...this.element.querySelectorAll(".chest")].indexOf(chest) + 1);
    });
  }

  /** Frames that are new since the last call are played; otherwise the board jumps to the last. */
  show({ svg, frames }: Played): void {
    const isSameCard = svg === this.drawing;
    if (!isSameCard) fill(this.element, fromEngine((this.drawing = svg)));
    const moves = isSameCard && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.run(frames.slice(moves && this.shown < frames.length ? this.shown : -1));
    this.shown = frames.length;
  }

  private run([frame, ...rest]: Frame[]): void {
    window.clearTimeout(this.timer);
    const svg = this.element.querySelector("svg");
    if (svg) showFrame(svg, frame);
    if (rest.length > 0) this.timer = window.setTimeout(() => this.run(rest), PAUSE_MS[frame.phase] ?? 0);
  }

  markHopes(next: Next[]): void {
    for (const cell of this.element.querySelectorAll<SVGElement>(".cell[data-number]")) {
      cell.dataset.hope = next.find(({ number }) => String(number) === cell.dataset.number)?.hope ?? "";
    }
  }

  clear(): void {
    window.clearTimeout(this.timer);
    [this.drawing, this.shown] = ["", 0];
    fill(this.element);
  }
}
