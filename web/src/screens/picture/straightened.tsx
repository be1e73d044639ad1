// The card's picture, straightened, to lie under its cells.
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Corners, projection } from "../../state/frame.js";

const WIDTH = 288;
const HEIGHT = 432;

function straightened({ width, height, data }: ImageData, corners: Corners): ImageData {
  const card = new ImageData(WIDTH, HEIGHT);
  const [from, to] = [data, card.data].map(({ buffer }) => new Uint32Array(buffer));
  const project = projection(corners);
  for (let index = 0; index < to.length; index++) {
    const spot = project((index % WIDTH) / WIDTH, Math.floor(index / WIDTH) / HEIGHT);
    to[index] = from[Math.min(height - 1, Math.floor(spot[1])) * width + Math.min(width - 1, Math.floor(spot[0]))];
  }
  return card;
}

export function Backdrop({ pixels, corners }: { pixels: ImageData; corners: Corners }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => canvas.current?.getContext("2d")?.putImageData(straightened(pixels, corners), 0, 0), [pixels]);
  return <canvas ref={canvas} id="backdrop" width={WIDTH} height={HEIGHT} />;
}
