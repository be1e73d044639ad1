// A component's long question. Its answer belongs to the request that it was asked with, so it cannot go stale.
import { useLayoutEffect, useState } from "preact/hooks";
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

interface Outcome<A extends Ask> {
  request: string;
  asking: Asking<A>;
  /** Null if the player stopped it. */
  reply: Reply<Answer<A>> | null;
}

/** Asks whenever the request changes, and calls off the work once it is not wanted. Null asks nothing. */
export function useJob<A extends Ask>(lane: Lane, asking: Asking<A> | null): Job<A> {
  const [outcome, setOutcome] = useState<Outcome<A> | null>(null);
  const [attempt, setAttempt] = useState(0);
  const wanted = asking && request(asking.ask, asking.question);

  // Before the page is painted, so that the worker is busy meanwhile.
  useLayoutEffect(() => {
    if (!asking || !wanted) return setOutcome(null);
    void lane.send(wanted, asking.file).then((text) => {
      if (text !== null) setOutcome({ request: wanted, asking, reply: parseReply<A>(text) });
    });
    return () => lane.cancel();
  }, [wanted, asking?.file, attempt]);

  const isCurrent = outcome?.request === wanted && outcome?.asking.file === asking?.file;
  const reply = isCurrent ? outcome.reply : null;
  const lastAnswer = answerOf(outcome?.reply ?? null);
  return {
    status: !asking ? "idle" : !isCurrent ? "working" : reply ? "done" : "stopped",
    answer: answerOf(reply),
    failure: reply && "error" in reply ? reply.error : null,
    last: asking && outcome && lastAnswer !== null ? { question: outcome.asking.question, answer: lastAnswer } : null,
    stop() {
      lane.cancel();
      if (asking && wanted) setOutcome({ request: wanted, asking, reply: null });
    },
    again() {
      setOutcome(null);
      setAttempt(attempt + 1);
    },
  };
}
