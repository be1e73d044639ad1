// What the log says of the rules. The answer outlasts a change of screen, and so does the worker, which remembers the
// cards that it has solved.
import { computed, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { answerOf, parseReply, request } from "../engine/engine.js";
import { Lane } from "../engine/lane.js";
import type { Checked, Reply } from "../engine/protocol.js";
import type { Job } from "../engine/use-job.js";
import { nameOf } from "../parts/game-name.js";
import { log } from "./log.js";

const lane = new Lane();

/** The engine names each game by its date. */
export const namedEntries = computed(() => log.value.map((game) => ({ ...game.entry, date: nameOf(game) })));
/** Only a game with its card and its balls can test the rules. */
export const canCheck = computed(() => log.value.some(({ entry }) => entry.card !== null && entry.balls !== null));
const wanted = computed(() => request("check", namedEntries.value));

/** The reply is null if the player stopped the work. */
const outcome = signal<{ request: string; reply: Reply<Checked> | null } | null>(null);
const isRunning = signal(false);

/** Work in progress is let finish, since calling it off would end the worker. */
async function refresh(): Promise<void> {
  const request = wanted.value;
  if (isRunning.value || outcome.value?.request === request || !canCheck.value) return;
  isRunning.value = true;
  const text = await lane.send(request);
  outcome.value =
    text === null ? { request: wanted.value, reply: null } : { request, reply: parseReply<"check">(text) };
  isRunning.value = false;
}

export function useCheck(): Job<"check"> {
  useLayoutEffect(() => void refresh(), [wanted.value, outcome.value, isRunning.value]);
  const current = outcome.value?.request === wanted.value ? outcome.value : null;
  const reply = current?.reply ?? null;
  return {
    status: !current ? "working" : reply ? "done" : "stopped",
    answer: answerOf(reply),
    failure: reply && "error" in reply ? reply.error : null,
    last: null,
    stop: () => lane.cancel(),
    again: () => (outcome.value = null),
  };
}
