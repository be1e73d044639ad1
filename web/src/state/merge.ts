// An edit is made to games as the player saw them. Another tab may have changed them since.
import type { Entry } from "../engine/protocol.js";
import type { Change, Edit, Game } from "./log.js";

export interface Merge {
  /** The edit, made to the games as they are now. */
  edit: Edit;
  /** What would bring back the changes that it could not keep, if there are any. */
  overwritten: Edit | null;
}

function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

function changedFields(before: Game, after: Game): (keyof Entry)[] {
  const fields = Object.keys(after.entry) as (keyof Entry)[];
  return fields.filter((field) => !isSame(before.entry[field], after.entry[field]));
}

/** `base`, with the fields that differ between `before` and `after`. */
function withChanges(base: Game, before: Game, after: Game): Game {
  const changes = Object.fromEntries(changedFields(before, after).map((field) => [field, after.entry[field]]));
  return { ...base, entry: { ...base.entry, ...changes } };
}

/** The game if this change wins where the two clash, and if the other one does. */
function outcomes({ before, after }: Change, now: Game | null): { ours: Game | null; theirs: Game | null } {
  if (before && after && now) return { ours: withChanges(now, before, after), theirs: withChanges(after, before, now) };
  return { ours: after, theirs: areAlike(before, now) ? after : now };
}

export function areAlike(one: Game | null, other: Game | null): boolean {
  return one && other ? changedFields(one, other).length === 0 : one === other;
}

export function merged({ label, changes }: Edit, stored: (id: string) => Game | null): Merge {
  const made: Change[] = [];
  const lost: Change[] = [];
  for (const change of changes) {
    const { id } = change;
    const now = stored(id);
    const { ours, theirs } = outcomes(change, now);
    made.push({ id, before: now, after: ours });
    if (!areAlike(ours, theirs)) lost.push({ id, before: ours, after: theirs });
  }
  return { edit: { label, changes: made }, overwritten: lost.length > 0 ? { label, changes: lost } : null };
}
