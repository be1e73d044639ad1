// The picture that the card in hand was read from. It is only ever in memory.
import { computed, signal } from "@preact/signals";
import { askSurely } from "../engine/engine.js";
import type { Seen } from "../engine/protocol.js";
import type { Corners } from "../state/frame.js";
import { handOf } from "../state/hand.js";
import { hand, takeUp } from "./desk.js";
import { FRAMES } from "./formats.js";
import { readSpare, writeSpare } from "./storage.js";

const KEY = "frames";
const MOST_FRAMES = 20;

const latest = signal<{ taken: number; pixels: ImageData; corners: Corners } | null>(null);

export const picture = computed(() => (latest.value?.taken === hand.value.pictured ? latest.value : null));

export function see({ width, height, data }: ImageData, corners: Corners | null): Seen {
  return askSurely("read_picture", { width, height, corners }, new Uint8Array(data.buffer));
}

/** Nobody has vouched for these colours, so they are valued only once they are whole and like a real card's. */
export function takeUpPicture(pixels: ImageData, corners: Corners, colours: number[][]): void {
  const taken = Date.now();
  const numbers = colours.map((row) => row.map(() => 0));
  latest.value = { taken, pixels, corners };
  takeUp({ ...handOf({ colours, numbers }), pictured: taken });
}

function frames() {
  return readSpare(KEY, FRAMES) ?? [];
}

export function cornersFor(size: string): Corners | null {
  return frames().find((frame) => frame.size === size)?.corners ?? null;
}

export function rememberCorners(size: string, corners: Corners): void {
  const others = frames().filter((frame) => frame.size !== size);
  writeSpare(FRAMES, KEY, [{ size, corners }, ...others].slice(0, MOST_FRAMES));
}
