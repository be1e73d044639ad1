// Shows a frame that the engine computed on a board that it drew. It knows no rule of the game.

/**
 * @typedef {object} Frame
 * @property {number} lotta
 * @property {string} phase
 * @property {string} title
 * @property {string} caption
 * @property {(number | null)[]} drops
 * @property {number[]} hit
 * @property {number[]} chests
 * @property {number[]} won
 * @property {number[]} raised
 * @property {string[]} odds
 */

/**
 * @param {SVGSVGElement} board
 * @param {Frame} frame
 */
export function showFrame(board, frame) {
  /** @param {string} selector */
  const all = (selector) => /** @type {NodeListOf<SVGElement>} */ (board.querySelectorAll(selector));
  /** @param {number} rows */
  const down = (rows) => `translateY(${rows * Number(board.dataset.cell)}px)`;
  for (const crystal of all(".crystal")) {
    const label = Number(crystal.dataset.label);
    const drop = frame.drops[label - 1];
    crystal.classList.toggle("gone", drop === null);
    crystal.classList.toggle("hit", frame.hit.includes(label));
    if (drop !== null) crystal.style.transform = down(drop);
  }
  all(".chest").forEach((chest, column) => {
    chest.style.transform = down(frame.chests[column]);
    chest.classList.toggle("won", frame.won.includes(column + 1));
    chest.classList.toggle("raised", frame.raised.includes(column + 1));
  });
  all(".footer").forEach((footer, column) => {
    // Setting it, even to the same, lays out the whole board again.
    if (footer.textContent !== frame.odds[column]) footer.textContent = frame.odds[column];
  });
}
