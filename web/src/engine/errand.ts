// A long question and its answer. The answer belongs to the request that it was asked with, so it cannot go stale.
import { signal } from "@preact/signals";
import { type Answer, type Ask, type Question, answerOf, parseReply, request } from "./engine.js";
import type { Lane } from "./lane.js";
import type { Failure, Reply } from "./protocol.js";

export interface Asking<A extends Ask> {
  ask: A;
  question: Question<A>;
  file?: Uint8Array;
}

export interface Job<A extends Ask> {
  status: "idle" | "working" | "stopped" | "done";
  /** To the question as it now stands. */
  answer: Answer<A> | null;
  failure: Failure | null;
  /** The last answer that came, with its question, which may be an earlier one. */
  last: { question: Question<A>; answer: Answer<A> } | null;
  stop(): void;
  again(): void;
}

export interface Wanted<A extends Ask> extends Asking<A> {
  request: string;
}

export function wantedFor<A extends Ask>(asking: Asking<A> | null): Wanted<A> | null {
  return asking && { ...asking, request: request(asking.ask, asking.question) };
}

function isSame<A extends Ask>(one: Wanted<A> | null | undefined, other: Wanted<A>): boolean {
  return one?.request === other.request && one.file === other.file;
}

export class Errand<A extends Ask> {
  /** The reply is null if the player stopped the work. */
  private readonly outcome = signal<{ wanted: Wanted<A>; reply: Reply<Answer<A>> | null } | null>(null);
  private running: Wanted<A> | null = null;

  constructor(private readonly lane: Lane) {}

  /** Calls off any other work. Null asks nothing, and forgets the last answer. */
  ask(wanted: Wanted<A> | null): void {
    if (wanted && isSame(this.running, wanted)) return;
    this.callOff();
    if (!wanted) this.outcome.value = null;
    if (!wanted || isSame(this.outcome.peek()?.wanted, wanted)) return;
    this.running = wanted;
    void this.lane.send(wanted.request, wanted.file).then((text) => {
      if (this.running === wanted) this.running = null;
      if (text !== null) this.outcome.value = { wanted, reply: parseReply<A>(text) };
    });
  }

  callOff(): void {
    if (this.running) this.lane.cancel();
    this.running = null;
  }

  job(wanted: Wanted<A> | null): Job<A> {
    const outcome = this.outcome.value;
    const current = wanted && isSame(outcome?.wanted, wanted) ? outcome : null;
    const reply = current?.reply ?? null;
    const last = answerOf(outcome?.reply ?? null);
    return {
      status: !wanted ? "idle" : !current ? "working" : reply ? "done" : "stopped",
      answer: answerOf(reply),
      failure: reply && "error" in reply ? reply.error : null,
      last: wanted && outcome && last !== null ? { question: outcome.wanted.question, answer: last } : null,
      stop: () => {
        this.callOff();
        if (wanted) this.outcome.value = { wanted, reply: null };
      },
      again: () => {
        this.outcome.value = null;
        this.ask(wanted);
      },
    };
  }
}
