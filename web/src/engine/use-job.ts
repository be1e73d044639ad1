// A component's long question.
import { useLayoutEffect, useState } from "preact/hooks";
import type { Ask } from "./engine.js";
import { type Asking, Errand, type Job, wantedFor } from "./errand.js";
import type { Lane } from "./lane.js";

export type { Job };

/** Asks whenever the request changes, and calls off the work once it is not wanted. Null asks nothing. */
export function useJob<A extends Ask>(lane: Lane, asking: Asking<A> | null): Job<A> {
  const [errand] = useState(() => new Errand<A>(lane));
  const wanted = wantedFor(asking);
  // Before the page is painted, so that the worker is busy meanwhile.
  useLayoutEffect(() => {
    errand.ask(wanted);
    return () => errand.callOff();
  }, [wanted?.request, wanted?.file]);
  return errand.job(wanted);
}
