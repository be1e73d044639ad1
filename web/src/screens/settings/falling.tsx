// The two ways of falling, as pictures.
import type { VNode } from "preact";
import { t } from "../../words.js";
import { ChoiceSetting } from "./setting.js";

/** A crystal's left edge, top edge, width and height, in cells. */
type Shape = [x: number, y: number, width: number, height: number];

const SUPPORT: Shape = [0, 2, 2, 2];
const HELD: Shape = [0, 0, 2, 2];
const HANGING: Shape = [2, 0, 2, 2];
const FALLEN: Shape = [2, 2, 2, 2];

function Crystal({ shape: [x, y, width, height], look }: { shape: Shape; look: string }): VNode {
  return <rect class={look} x={x} y={y} width={width} height={height} rx={0.2} />;
}

/** Two crystals of one colour have come to touch, and what was under one of them has gone. */
function picture(falling: string): VNode {
  const fallsAlone = falling === "crystals";
  return (
    <svg class="falling" viewBox="-0.2 -0.2 4.4 4.4" aria-hidden="true">
      <Crystal shape={SUPPORT} look="support" />
      <Crystal shape={HELD} look="alike" />
      <Crystal shape={fallsAlone ? FALLEN : HANGING} look="alike" />
      <Crystal shape={fallsAlone ? HANGING : FALLEN} look="gap" />
      {fallsAlone && <path d="M3 0.5v1m-0.4 -0.4l0.4 0.4l0.4 -0.4" />}
    </svg>
  );
}

export function Falling(): VNode {
  const hint = t(
    "Two crystals of one colour touch, and what held up one of them goes. What happens?",
    "同じ色のクリスタルが隣り合い、片方の下が消えたときの動きです。",
  );
  return <ChoiceSetting rule="falling" hint={hint} picture={picture} />;
}
