// A component's long question.
import { useLayoutEffect, useState } from "preact/hooks";
import type { Ask } from "./engine.js";
import { type Asking, Errand, type Job, wantedFor } from "./errand.js";
import type { Lane } from "./lane.js";

export type { Job };

/**
 * Asks whenever the request changes. Null asks nothing. Work in a lane is called off once it is not wanted. An errand
 * of the caller's own goes on, even after its screen is left.
 */
export function useJob<A extends Ask>(where: Lane | Errand<A>, asking: Asking<A> | null): Job<A> {
  const [errand] = useState(() => (where instanceof Errand ? where : new Errand<A>(where)));
  const wanted = wantedFor(asking);
  // Before the page is painted, so that the worker is busy meanwhile.
  useLayoutEffect(() => {
    errand.ask(wanted);
    if (errand !== where) return () => errand.callOff();
  }, [wanted?.request, wanted?.file]);
  return errand.job(wanted);
}
