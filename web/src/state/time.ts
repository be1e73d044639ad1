// This device's clock. The engine reads every date.
import type { Now } from "../engine/protocol.js";

export function nowAt(time: number): Now {
  const date = new Date(time);
  return {
    year: date.getFullYear(),
    month: date.getMonth() + 1,
    day: date.getDate(),
    offset_minutes: -date.getTimezoneOffset(),
  };
}

/** As `2026-12-25 21:00`. */
export function dateOf(time: number): string {
  const MINUTE_MS = 60_000;
  const local = new Date(time - new Date(time).getTimezoneOffset() * MINUTE_MS);
  return local.toISOString().slice(0, 16).replace("T", " ");
}
