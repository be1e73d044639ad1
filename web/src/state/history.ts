// Undo. Each step says what it was, so that a screen can tell whether the last one is its own.

const MOST_STEPS = 200;

export interface History<State, Label> {
  now: State;
  /** Oldest first. */
  steps: { label: Label; before: State }[];
}

export function begin<State, Label>(now: State): History<State, Label> {
  return { now, steps: [] };
}

/** A change that can be undone. One that changes nothing is no step. */
export function step<State, Label>(history: History<State, Label>, label: Label, next: State): History<State, Label> {
  if (next === history.now) return history;
  return { now: next, steps: [...history.steps.slice(1 - MOST_STEPS), { label, before: history.now }] };
}

/** A change that is undone together with the last step. */
export function amend<State, Label>(history: History<State, Label>, next: State): History<State, Label> {
  return { ...history, now: next };
}

export function undo<State, Label>(history: History<State, Label>): History<State, Label> {
  const last = history.steps.at(-1);
  return last ? { now: last.before, steps: history.steps.slice(0, -1) } : history;
}

export function lastLabel<State, Label>(history: History<State, Label>): Label | null {
  return history.steps.at(-1)?.label ?? null;
}
