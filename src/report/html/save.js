// Gives each chart and board a button that saves it as a PNG, with the words that it needs to stand alone.

/** In the page's pixels. The file has so many to each. */
const WIDTH = 560;
const TALLEST = 560;
const MARGIN = 16;
const SCALE = 2;
/** What the style sheet says of a shape. It does not reach a picture that is drawn apart from the page. */
const LOOKS = [
  ...["fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "opacity", "display"],
  ...["font-family", "font-size", "font-weight", "text-anchor"],
];

/**
 * @param {SVGSVGElement} svg
 * @param {number} width
 * @param {number} height
 */
async function imageOf(svg, width, height) {
  for (const animation of svg.getAnimations({ subtree: true })) animation.finish();
  const copy = /** @type {SVGSVGElement} */ (svg.cloneNode(true));
  copy.setAttribute("style", `width:${width}px;height:${height}px`);
  const copies = copy.querySelectorAll("*");
  svg.querySelectorAll("*").forEach((shape, place) => {
    const looks = getComputedStyle(shape);
    const { style } = /** @type {SVGElement} */ (copies[place]);
    for (const look of LOOKS) style.setProperty(look, looks.getPropertyValue(look));
  });
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  await image.decode();
  return image;
}

/**
 * @param {Element | null} within
 * @param {string} selector
 */
function wordsOf(within, selector) {
  return [...(within?.querySelectorAll(selector) ?? [])].map((element) => element.textContent ?? "");
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 */
function wrapped(pen, text) {
  const lines = [""];
  // A line breaks after a space or between Japanese letters, and never before a full stop.
  for (const word of text.match(/(?:[!-~]+|.)[ 、。）]*/gu) ?? []) {
    const longer = lines[lines.length - 1] + word;
    if (pen.measureText(longer).width > WIDTH - 2 * MARGIN) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  return lines.filter(Boolean);
}

/** @param {SVGSVGElement} svg */
async function save(svg) {
  const section = /** @type {HTMLElement} */ (svg.closest("section"));
  const figure = svg.closest("figure, .player");
  const { backgroundColor, color, fontFamily } = getComputedStyle(section);
  const canvas = document.createElement("canvas");
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

  /** @type {{text: string, font: string, y: number}[]} */
  const lines = [];
  let y = MARGIN;
  /** @type {(paragraphs: string[], size: number, weight?: string) => void} */
  const write = (paragraphs, size, weight = "normal") => {
    const font = (pen.font = `${weight} ${size}px ${fontFamily}`);
    for (const text of paragraphs.flatMap((paragraph) => wrapped(pen, paragraph))) {
      lines.push({ text, font, y: (y += size * 1.5) });
    }
  };
  const titles = [document.title, ...wordsOf(section, "h2"), ...wordsOf(figure, ".title")];
  write(titles.slice(0, 1), 20, "bold");
  write(titles.slice(1), 15, "bold");
  const box = svg.viewBox.baseVal;
  const zoom = Math.min((WIDTH - 2 * MARGIN) / box.width, TALLEST / box.height);
  const [top, width, height] = [y + MARGIN, box.width * zoom, box.height * zoom];
  y = top + height + MARGIN / 2;
  const [key = svg.dataset.key ?? ""] = wordsOf(figure, ".key");
  write([...wordsOf(figure, "figcaption, .caption"), key], 13);
  write(wordsOf(document.querySelector("section"), ".basis, .caveat"), 11);

  canvas.width = WIDTH * SCALE;
  canvas.height = (y + MARGIN) * SCALE;
  pen.scale(SCALE, SCALE);
  pen.fillStyle = backgroundColor;
  pen.fillRect(0, 0, WIDTH, y + MARGIN);
  pen.drawImage(await imageOf(svg, width * SCALE, height * SCALE), (WIDTH - width) / 2, top, width, height);
  pen.fillStyle = color;
  for (const line of lines) {
    pen.font = line.font;
    pen.fillText(line.text, MARGIN, line.y);
  }
  const download = `${titles.filter(Boolean).join(" - ")}.png`;
  Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download }).click();
}

for (const svg of document.querySelectorAll("svg[role=img]")) {
  const button = Object.assign(document.createElement("button"), { className: "save", type: "button" });
  button.textContent = document.body.dataset.save ?? "";
  button.addEventListener("click", () => void save(/** @type {SVGSVGElement} */ (svg)));
  (svg.closest(".player")?.querySelector(".controls") ?? svg.parentElement)?.append(button);
}
