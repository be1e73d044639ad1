// The picture that the card in hand was read from. It is only ever in memory.
import { computed, signal } from "@preact/signals";
import { parseReply, request } from "../engine/engine.js";
import { Lane } from "../engine/lane.js";
import type { SeenCard } from "../engine/protocol.js";
import { chooseStep } from "../state/entering.js";
import { type Corners, type Size, scaled } from "../state/frame.js";
import { handOf } from "../state/hand.js";
import { adjust, hand, takeUp } from "./desk.js";
import { FRAMES } from "./formats.js";
import { readSpare, writeSpare } from "./storage.js";

const KEY = "frames";
const MOST_FRAMES = 20;

const latest = signal<{ taken: number; pixels: ImageData; corners: Corners } | null>(null);

export const picture = computed(() => (latest.value?.taken === hand.value.pictured ? latest.value : null));

export const pictureLane = new Lane();

/** It gives null if a later look replaces it, and fails with words for the player. */
export async function see({ width, height, data }: ImageData, corners: Corners | null): Promise<SeenCard[] | null> {
  const text = await pictureLane.send(request("read_picture", { width, height, corners }), new Uint8Array(data.buffer));
  if (text === null) return null;
  const reply = parseReply<"read_picture">(text);
  if ("error" in reply) throw new Error(reply.error.message);
  return reply.ok;
}

/** The cards in a picture, or what comes nearest to one. Remembered corners count only if they hold a whole card. */
export async function find(pixels: ImageData, size: string): Promise<SeenCard[] | null> {
  const found = await see(pixels, null);
  const remembered = frames().find((frame) => frame.size === size);
  if (!found || !remembered || found.some(({ is_card }) => is_card)) return found;
  const there = await see(pixels, scaled(remembered.corners, pixels.width, pixels.height));
  return !there || there.some(({ is_card }) => is_card) ? there : found;
}

/** Nobody has vouched for these colours, so they are valued only once they are whole and like a real card's. */
export function takeUpPicture(pixels: ImageData, { corners, grids, is_card }: SeenCard): void {
  const taken = Date.now();
  latest.value = { taken, pixels, corners };
  takeUp({ ...handOf(grids), pictured: taken });
  if (!is_card) adjust((desk) => chooseStep(desk, "colours"));
}

function frames() {
  return readSpare(KEY, FRAMES) ?? [];
}

export function rememberCorners(size: string, { width, height }: Size, inPixels: Corners): void {
  const corners = scaled(inPixels, 1 / width, 1 / height);
  const others = frames().filter((frame) => frame.size !== size);
  writeSpare(FRAMES, KEY, [{ size, corners }, ...others].slice(0, MOST_FRAMES));
}
