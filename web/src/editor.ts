// Entering a card with one thumb: colours by dragging, numbers by tapping.
import { button, fill, h, setPressed, upTo } from "./dom.js";
import { before, change, hand, undo } from "./hand.js";
import type { Draft } from "./protocol.js";
import { t } from "./words.js";

/** A colour, 0 to erase, or placing numbers. */
type Tool = number | "numbers";

const REAL_COLOURS = 4;
/** A drag paints a cell only this far inside it, so that cutting a corner paints nothing. */
const MARGIN = 0.14;
/** In cells. A quick drag is followed in steps this short. */
const STEP = 0.2;

function colourName(colour: number): string {
  const names = t("empty red green blue purple yellow", "空 赤 緑 青 紫 黄").split(" ");
  return names[colour] ?? String(colour);
}

export class Editor {
  readonly grid = h("div", { id: "grid", role: "group", ariaLabel: t("The card", "カード") });
  readonly tools = h("div", { id: "tools" });
  readonly keypad = h("div", { id: "numbers", className: "keys" });
  readonly hint = h("p", { id: "hint", ariaLive: "polite" });
  private tool: Tool | null = null;
  /** The number picked on the keypad, or the one after that last placed. */
  private cursor = 1;
  private isPicked = false;
  private missing: number[] = [];
  private stroke: { x: number; y: number; hasPainted: boolean } | null = null;

  constructor(
    private readonly pockets: number,
    private readonly refresh: () => void,
  ) {
    this.grid.addEventListener("pointerdown", (event) => this.press(event));
    this.grid.addEventListener("pointermove", (event) => this.drag(event));
    for (const end of ["pointerup", "pointercancel"]) this.grid.addEventListener(end, () => this.release());
    // Else Chrome takes a quick stroke for a fling, and spends the next tap on stopping it.
    this.grid.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  }

  /** Whether colours are still being put in. */
  isPainting(): boolean {
    return this.stroke !== null || (this.tool !== "numbers" && hand().colours.flat().includes(0));
  }

  /** Starts afresh, with the tool that the card needs next. */
  reset(): void {
    [this.tool, this.cursor, this.isPicked] = [null, 1, false];
  }

  private nextNumber(): number | undefined {
    return this.isPicked ? this.cursor : (this.missing.find((number) => number >= this.cursor) ?? this.missing[0]);
  }

  /** In cells, from the top left. */
  private place({ clientX, clientY }: PointerEvent): { x: number; y: number } {
    const [box, { colours }] = [this.grid.getBoundingClientRect(), hand()];
    return {
      x: ((clientX - box.left) / box.width) * colours[0].length,
      y: ((clientY - box.top) / box.height) * colours.length,
    };
  }

  private press(event: PointerEvent): void {
    if (!event.isPrimary || event.button !== 0) return;
    const { x, y } = this.place(event);
    if (this.tool !== "numbers") {
      this.grid.setPointerCapture(event.pointerId);
      this.stroke = { x, y, hasPainted: false };
    }
    this.touch(Math.floor(y), Math.floor(x));
  }

  private drag(event: PointerEvent): void {
    if (!this.stroke || !event.isPrimary) return;
    const [from, to] = [{ ...this.stroke }, this.place(event)];
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / STEP);
    const isWellInside = (along: number) => Math.abs(along - Math.floor(along) - 0.5) < 0.5 - MARGIN;
    for (const step of upTo(steps)) {
      const [x, y] = [from.x + ((to.x - from.x) * step) / steps, from.y + ((to.y - from.y) * step) / steps];
      if (isWellInside(x) && isWellInside(y)) this.touch(Math.floor(y), Math.floor(x));
    }
    Object.assign(this.stroke, to);
  }

  private release(): void {
    if (!this.stroke) return;
    const filledLast =
      this.stroke.hasPainted && before()?.colours.flat().includes(0) && !hand().colours.flat().includes(0);
    this.stroke = null;
    if (filledLast) this.tool = "numbers";
    this.refresh();
  }

  private touch(row: number, column: number): void {
    const [tool, colour] = [this.tool, hand().colours[row]?.[column]];
    if (colour === undefined || tool === null || colour === tool) return;
    if (tool === "numbers") return colour === 0 ? undefined : this.number(row, column);
    const sameStep = this.stroke?.hasPainted ?? false;
    if (this.stroke) this.stroke.hasPainted = true;
    change(({ colours, numbers }) => {
      colours[row][column] = tool;
      if (tool === 0) numbers[row][column] = 0;
    }, sameStep);
  }

  /** A tap puts down the next number, or takes up the one that is there so that the next tap can put it right. */
  private number(row: number, column: number): void {
    const [there, next] = [hand().numbers[row][column], this.nextNumber()];
    const takesUp = there !== 0 && (!this.isPicked || there === next);
    const placed = takesUp ? 0 : next;
    if (placed === undefined) return;
    [this.cursor, this.isPicked] = [takesUp ? there : placed + 1, false];
    change((hand) => {
      if (placed) hand.numbers = hand.numbers.map((row) => row.map((number) => (number === placed ? 0 : number)));
      hand.numbers[row][column] = placed;
    });
  }

  private choose(tool: Tool, number?: number): void {
    [this.tool, this.isPicked, this.cursor] = [tool, number !== undefined, number ?? this.cursor];
    this.refresh();
  }

  private takeBack(): void {
    const [last, now] = [before(), hand()];
    if (!last) return;
    if (String(last.colours) !== String(now.colours) && this.tool === "numbers") this.tool = null;
    [this.cursor, this.isPicked] = [
      now.numbers.flat().find((number) => !last.numbers.flat().includes(number)) ?? 1,
      false,
    ];
    undo();
  }

  /** `draft` is null for a card that the engine cannot take yet. */
  show(draft: Draft | null): void {
    const { colours, numbers } = hand();
    this.missing = draft?.missing ?? upTo(this.pockets);
    this.tool ??= colours.flat().includes(0) && !numbers.flat().some(Boolean) ? 1 : "numbers";
    this.showGrid(draft);
    this.showTools(Math.max(REAL_COLOURS, ...colours.flat()));
    this.showKeypad(draft?.doubled ?? []);
    this.hint.textContent = this.advice(draft);
  }

  private showGrid(draft: Draft | null): void {
    const { colours, numbers } = hand();
    const width = colours[0].length;
    this.grid.style.setProperty("--columns", String(width));
    this.grid.style.setProperty("--rows", String(colours.length));
    // The cells stay, so that a finger or the keyboard does not lose the one that it is on.
    if (this.grid.childElementCount !== width * colours.length) {
      fill(this.grid, ...colours.flat().map(() => h("button", { type: "button" })));
    }
    const showsBare = this.missing.length <= 3;
    colours.flat().forEach((colour, index) => {
      const [row, column, cell] = [Math.floor(index / width), index % width, this.grid.children[index] as HTMLElement];
      const number = numbers[row][column];
      const differs = (down: number, right: number) => colour !== 0 && colours[row + down]?.[column + right] !== colour;
      const marks = {
        top: differs(-1, 0),
        bottom: differs(1, 0),
        left: differs(0, -1),
        right: differs(0, 1),
        doubled: draft?.doubled.includes(number),
        bare: showsBare && draft?.bare.includes(index),
      };
      cell.className = [`c${colour}`, ...Object.entries(marks).flatMap(([name, holds]) => (holds ? [name] : []))].join(
        " ",
      );
      cell.textContent = number ? String(number) : "";
      cell.dataset.letter = colour ? colourName(colour)[0].toUpperCase() : "";
      cell.ariaLabel =
        t(`Row ${row + 1}, column ${column + 1}: `, `${row + 1}段目 ${column + 1}列目: `) +
        `${colourName(colour)} ${number || ""}`;
      // Only a click by the keyboard has no count; a pointer has been dealt with.
      cell.onclick = (event) => event.detail === 0 && this.touch(row, column);
    });
  }

  private showTools(colours: number): void {
    const tool = (id: string, tool: Tool, label: string, className = "") => {
      const key = button(id, label, () => this.choose(tool), className);
      setPressed(key, this.tool === tool);
      return key;
    };
    const back = button("undo", t("Undo", "戻す"), () => this.takeBack());
    back.disabled = !before();
    const paints = upTo(colours).map((colour) => tool(`colour-${colour}`, colour, colourName(colour), `c${colour}`));
    refill(this.tools, [
      ...paints,
      tool("colour-0", 0, t("Erase", "消す")),
      tool("numbering", "numbers", t("123", "番号")),
      back,
    ]);
  }

  private showKeypad(doubled: number[]): void {
    const keys = upTo(this.pockets).map((number) => {
      const state = doubled.includes(number) ? "doubled" : this.missing.includes(number) ? "missing" : "placed";
      const key = button(`number-${number}`, String(number), () => this.choose("numbers", number), state);
      setPressed(key, this.tool === "numbers" && number === this.nextNumber());
      return key;
    });
    refill(this.keypad, keys);
  }

  private advice(draft: Draft | null): string {
    const [next, doubled] = [this.nextNumber(), draft?.doubled.join(", ")];
    if (this.tool !== "numbers") return t("Pick a colour and drag over its cells.", "色を選んで、マスをなぞります。");
    if (doubled) return t(`Doubled: ${doubled}. Tap the wrong one.`, `${doubled} が重複しています。違うほうをタップ。`);
    if (next === undefined && draft?.bare.length)
      return t("A striped crystal has no number.", "斜線のクリスタルに番号がありません。");
    if (next === undefined) return t("Done. Tap a number to move it.", "入力完了。番号はタップして置き直せます。");
    const others = this.missing.filter((number) => number !== next);
    const rest = others.length > 4 ? t(`${others.length} more`, `ほか${others.length}個`) : others.join(", ");
    return t(`Tap the cell of ${next}.`, `${next}番のマスをタップ。`) + (rest && t(` Then: ${rest}.`, `残り: ${rest}`));
  }
}

/** New buttons in place of the old, with the focus kept. */
function refill(parent: HTMLElement, buttons: HTMLElement[]): void {
  const focused = parent.contains(document.activeElement) ? document.activeElement?.id : undefined;
  fill(parent, ...buttons);
  buttons.find((button) => button.id === focused)?.focus({ preventScroll: true });
}
