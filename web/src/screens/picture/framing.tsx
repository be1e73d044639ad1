// A picture whose card's corners can be dragged, under a magnifier.
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Corners, type Spot, withCorner } from "../../state/frame.js";
import { t } from "../../words.js";
import { Guide } from "./guide.js";

/** The magnifier shows this many pixels of the screen, from side to side. */
const MAGNIFIED = 32;
const LENS = 192;
const ARROWS: Record<string, Spot | undefined> = {
  ArrowLeft: [-2, 0],
  ArrowRight: [2, 0],
  ArrowUp: [0, -2],
  ArrowDown: [0, 2],
};

interface Props {
  pixels: ImageData;
  corners: Corners;
  onMove(corners: Corners): void;
}

interface Drag {
  corner: number;
  /** Where the corner and the finger began, so that a corner does not jump to the finger. */
  from: Spot;
  finger: Spot;
  to: Spot;
}

export function Framing({ pixels, corners, onMove }: Props): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const lens = useRef<HTMLCanvasElement>(null);
  const [drag, setDrag] = useState<Drag | null>(null);
  const { width, height } = pixels;
  const shown = drag ? withCorner(corners, drag.corner, drag.to, pixels) : corners;
  const held = drag && shown[drag.corner];
  const scale = () => width / (canvas.current?.clientWidth ?? width);

  useLayoutEffect(() => canvas.current?.getContext("2d")?.putImageData(pixels, 0, 0), [pixels]);
  useLayoutEffect(() => {
    const context = lens.current?.getContext("2d");
    if (!held || !context || !canvas.current) return;
    const side = MAGNIFIED * scale();
    context.clearRect(0, 0, LENS, LENS);
    context.drawImage(canvas.current, held[0] - side / 2, held[1] - side / 2, side, side, 0, 0, LENS, LENS);
  });

  const under = ({ from, finger }: Drag, { clientX, clientY }: PointerEvent): Spot => [
    from[0] + (clientX - finger[0]) * scale(),
    from[1] + (clientY - finger[1]) * scale(),
  ];
  const names = t("Top left,Top right,Bottom right,Bottom left", "左上,右上,右下,左下").split(",");
  const handle = ([x, y]: Spot, corner: number) => (
    <button
      key={corner}
      id={`corner-${corner}`}
      class="corner"
      aria-label={names[corner]}
      style={{ left: `${(100 * x) / width}%`, top: `${(100 * y) / height}%` }}
      onPointerDown={(event) => {
        if (!event.isPrimary) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        setDrag({ corner, from: [x, y], to: [x, y], finger: [event.clientX, event.clientY] });
      }}
      onPointerMove={(event) => drag && event.isPrimary && setDrag({ ...drag, to: under(drag, event) })}
      onPointerUp={(event) => {
        if (!drag || !event.isPrimary) return;
        onMove(withCorner(corners, drag.corner, under(drag, event), pixels));
        setDrag(null);
      }}
      onPointerCancel={() => setDrag(null)}
      // Else Chrome takes a quick drag for a fling, and spends the next tap on stopping it.
      onTouchMove={(event) => event.preventDefault()}
      onKeyDown={(event) => {
        const step = ARROWS[event.key];
        if (step) onMove(withCorner(corners, corner, [x + step[0], y + step[1]], pixels));
      }}
    />
  );
  return (
    <div id="view" class="still" style={{ "--shape": width / height }}>
      <canvas ref={canvas} width={width} height={height} />
      <Guide size={pixels} corners={shown} />
      {shown.map(handle)}
      {held && (
        <div id="magnifier" style={{ [held[0] < width / 2 ? "right" : "left"]: 0 }}>
          <canvas ref={lens} width={LENS} height={LENS} />
        </div>
      )}
    </div>
  );
}
