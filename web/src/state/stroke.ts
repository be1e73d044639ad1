// The cells that a finger crosses.
import type { Cell } from "./hand.js";
import { upTo } from "./lists.js";

/** A drag paints a cell only this far inside it, so that cutting a corner paints nothing. */
const MARGIN = 0.14;
/** In cells. A quick drag is followed in steps this short. */
const STEP = 0.2;

/** In cells, from the card's top left. */
export interface Point {
  x: number;
  y: number;
}

export function cellAt({ x, y }: Point): Cell {
  return { row: Math.floor(y), column: Math.floor(x) };
}

/** In order, and perhaps more than once. */
export function cellsCrossed(from: Point, to: Point): Cell[] {
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / STEP);
  const along = (share: number) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
  const isInside = (place: number) => Math.abs(place - Math.floor(place) - 0.5) < 0.5 - MARGIN;
  const points = upTo(steps).map((step) => along(step / steps));
  return points.filter(({ x, y }) => isInside(x) && isInside(y)).map(cellAt);
}
