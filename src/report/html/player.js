// Steps through the frames of each replay on a page.
import { showFrame } from "./board.js";

for (const player of document.querySelectorAll(".player")) if (player instanceof HTMLElement) bind(player);

/** @param {HTMLElement} player */
function bind(player) {
  /**
   * @template {Element} T
   * @param {string} name
   * @param {new () => T} kind
   * @returns {T}
   */
  function part(name, kind) {
    const element = player.querySelector(`.${name}`);
    if (!(element instanceof kind)) throw new Error(`the player lacks .${name}`);
    return element;
  }

  const play = part("play", HTMLButtonElement);
  const seek = part("seek", HTMLInputElement);
  /** @type {import("./board.js").Frame[]} */
  const steps = JSON.parse(player.dataset.frames ?? "[]");
  const board = /** @type {SVGSVGElement} */ (player.querySelector("svg"));
  const last = steps.length - 1;
  let current = 0;
  /** @type {number | undefined} */
  let timer;

  /** @param {number} index */
  function show(index) {
    current = Math.max(0, Math.min(last, index));
    const frame = steps[current];
    showFrame(board, frame);
    part("title", HTMLElement).textContent = frame.title;
    part("caption", HTMLElement).textContent = frame.caption;
    part("back", HTMLButtonElement).disabled = current === 0;
    part("next", HTMLButtonElement).disabled = current === last;
    seek.value = String(current);
    player.dataset.lotta = String(frame.lotta);
    player.dataset.phase = frame.phase;
  }

  function pause() {
    window.clearTimeout(timer);
    timer = undefined;
    play.textContent = play.dataset.play ?? "";
  }

  function advance() {
    show(current === last ? 0 : current + 1);
    if (current === last) return pause();
    play.textContent = play.dataset.pause ?? "";
    const moving = ["gone", "fall"].includes(steps[current].phase);
    timer = window.setTimeout(advance, moving ? 250 : 1000);
  }

  /** @param {number} index */
  function jump(index) {
    pause();
    show(index);
  }

  part("back", HTMLButtonElement).addEventListener("click", () => jump(current - 1));
  part("next", HTMLButtonElement).addEventListener("click", () => jump(current + 1));
  play.addEventListener("click", () => (timer === undefined ? advance() : pause()));
  seek.addEventListener("input", () => jump(Number(seek.value)));
  document.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (player.closest("details:not([open])")) return;
    // With a modifier, an arrow is the browser's own back or forward.
    if (step === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    jump(current + step);
  });
  play.disabled = seek.disabled = false;
  // After Back, a browser may restore the slider by itself.
  window.addEventListener("pageshow", () => window.setTimeout(() => jump(Number(seek.value))));
  show(0);
}
