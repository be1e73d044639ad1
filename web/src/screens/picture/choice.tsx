// A picture of several cards, each of which can be tapped.
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { SeenCard } from "../../engine/protocol.js";
import { t } from "../../words.js";

interface Props {
  pixels: ImageData;
  cards: SeenCard[];
  onChoose(card: SeenCard): void;
}

export function Choice({ pixels, cards, onChoose }: Props): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = pixels;
  useLayoutEffect(() => canvas.current?.getContext("2d")?.putImageData(pixels, 0, 0), [pixels]);
  const button = (card: SeenCard, place: number) => {
    const across = card.corners.map(([x]) => (100 * x) / width);
    const down = card.corners.map(([, y]) => (100 * y) / height);
    const sides = [Math.min(...down), 100 - Math.max(...across), 100 - Math.max(...down), Math.min(...across)];
    return (
      <button
        key={place}
        class="choice"
        aria-label={t(`Card ${place + 1}`, `${place + 1}枚目のカード`)}
        style={{ inset: sides.map((side) => `${side}%`).join(" ") }}
        onClick={() => onChoose(card)}
      />
    );
  };
  return (
    <div id="view" style={{ "--shape": width / height }}>
      <canvas ref={canvas} width={width} height={height} />
      {cards.map(button)}
    </div>
  );
}
