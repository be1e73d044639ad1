// Where the card is in a picture.
import type { Seen } from "../engine/protocol.js";

/** In pixels, clockwise from the card's top left. */
export type Corners = Seen["corners"];
export type Spot = Corners[0];

export interface Size {
  width: number;
  height: number;
}

/** The share of the camera's view that is left at each side of the guide. */
const GUIDE_MARGIN = 0.06;

export function guideIn({ width, height }: Size): Corners {
  const [near, far] = [GUIDE_MARGIN, 1 - GUIDE_MARGIN];
  return [
    [near * width, near * height],
    [far * width, near * height],
    [far * width, far * height],
    [near * width, far * height],
  ];
}

/** A corner stays on the picture. */
export function withCorner(corners: Corners, moved: number, [x, y]: Spot, { width, height }: Size): Corners {
  const within = (place: number, length: number) => Math.min(length, Math.max(0, place));
  return corners.map((spot, corner) => (corner === moved ? [within(x, width), within(y, height)] : spot)) as Corners;
}

/** Gives the pixel for a point of the card, whose sides run from 0 to 1. It is only for drawing what the engine read. */
export function projection([[ax, ay], [bx, by], [cx, cy], [dx, dy]]: Corners): (across: number, down: number) => Spot {
  const [skewX, skewY] = [ax - bx + cx - dx, ay - by + cy - dy];
  const area = (bx - cx) * (dy - cy) - (by - cy) * (dx - cx) || 1;
  const right = (skewX * (dy - cy) - skewY * (dx - cx)) / area;
  const bottom = ((bx - cx) * skewY - (by - cy) * skewX) / area;
  return (across, down) => {
    const depth = 1 + right * across + bottom * down || 1;
    const along = (a: number, b: number, d: number) =>
      (a + (b * (1 + right) - a) * across + (d * (1 + bottom) - a) * down) / depth;
    return [along(ax, bx, dx), along(ay, by, dy)];
  };
}
