// Where the card is in a picture.
import type { SeenCard } from "../engine/protocol.js";

/** In pixels, clockwise from the card's top left. */
export type Corners = SeenCard["corners"];
export type Spot = Corners[0];

export interface Size {
  width: number;
  height: number;
}

/** The share of a picture that is left at each side of the rings, if nothing says where the card is. */
const MARGIN = 0.1;

function within([x, y]: Spot, { width, height }: Size): Spot {
  return [Math.min(width, Math.max(0, x)), Math.min(height, Math.max(0, y))];
}

export function scaled(corners: Corners, across: number, down: number): Corners {
  return corners.map(([x, y]) => [x * across, y * down]) as Corners;
}

/** Where the rings start. They stay on the picture, so that they can be reached. */
export function ringsIn(size: Size, nearest?: Corners): Corners {
  if (nearest) return nearest.map((spot) => within(spot, size)) as Corners;
  const [near, far] = [MARGIN, 1 - MARGIN];
  return scaled(
    [
      [near, near],
      [far, near],
      [far, far],
      [near, far],
    ],
    size.width,
    size.height,
  );
}

export function withCorner(corners: Corners, moved: number, to: Spot, size: Size): Corners {
  return corners.map((spot, corner) => (corner === moved ? within(to, size) : spot)) as Corners;
}
