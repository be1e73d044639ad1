// The card's picture, straightened, to stand beside what was read from it.
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { askSurely } from "../../engine/engine.js";
import { limits } from "../../engine/limits.js";
import type { Corners } from "../../state/frame.js";
import { t } from "../../words.js";

/** In pixels. */
const CELL = 56;

/** One cell is so small that its sides are as good as parallel. */
function draw(context: CanvasRenderingContext2D, picture: ImageBitmap, corners: Corners): void {
  const crossings = askSurely("crossings", corners);
  for (const [row, line] of crossings.slice(0, -1).entries()) {
    for (const [column, [x, y]] of line.slice(0, -1).entries()) {
      const [right, below] = [line[column + 1], crossings[row + 1][column]];
      const onPicture = new DOMMatrix([right[0] - x, right[1] - y, below[0] - x, below[1] - y, x, y]);
      const { a, b, c, d, e, f } = onPicture.inverse();
      context.save();
      context.setTransform(CELL, 0, 0, CELL, CELL * column, CELL * row);
      context.beginPath();
      context.rect(0, 0, 1, 1);
      context.clip();
      context.transform(a, b, c, d, e, f);
      context.drawImage(picture, 0, 0);
      context.restore();
    }
  }
}

export function Straightened({ pixels, corners }: { pixels: ImageData; corners: Corners }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = limits.value;
  useEffect(() => {
    void createImageBitmap(pixels).then((picture) => {
      const context = canvas.current?.getContext("2d");
      context?.clearRect(0, 0, CELL * width, CELL * height);
      if (context) draw(context, picture, corners);
      picture.close();
    });
  }, [pixels]);
  return (
    <figure id="straightened">
      <canvas ref={canvas} width={CELL * width} height={CELL * height} />
      <figcaption>{t("Your picture", "元の画像")}</figcaption>
    </figure>
  );
}
