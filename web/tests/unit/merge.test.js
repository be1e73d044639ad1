import assert from "node:assert/strict";
import { test } from "node:test";
import { NOTHING_SEEN, gameOf, mend, record, remove } from "../../src/state/log.ts";
import { merged } from "../../src/state/merge.ts";

const seen = gameOf("1", { ...NOTHING_SEEN, bet: 10, win: 0 }, 0);
const changed = (changes) => ({ ...seen, entry: { ...seen.entry, ...changes } });
const outcome = (edit, now) => {
  const merge = merged(edit, () => now);
  return [merge.edit.changes[0].after, merge.overwritten?.changes[0].after];
};

test("an edit of a game that nobody else changed is made as it is", () => {
  assert.deepEqual(outcome(record(seen), null), [seen, undefined]);
  assert.deepEqual(outcome(remove(seen), seen), [null, undefined]);
  assert.deepEqual(outcome(mend(seen, changed({ win: 5 }).entry), seen), [changed({ win: 5 }), undefined]);
});

test("changes to different fields are both kept, and a clash can be turned the other way", () => {
  const edit = mend(seen, changed({ win: 5, chests: [1] }).entry);
  const both = { win: 5, chests: [1], bet: 20 };
  assert.deepEqual(outcome(edit, changed({ bet: 20 })), [changed(both), undefined]);
  assert.deepEqual(outcome(edit, changed({ bet: 20, win: 7 })), [changed(both), changed({ ...both, win: 7 })]);
});

test("a deletion clashes with a mend, but not with a deletion", () => {
  assert.deepEqual(outcome(remove(seen), changed({ win: 7 })), [null, changed({ win: 7 })]);
  assert.deepEqual(outcome(mend(seen, changed({ win: 5 }).entry), null), [changed({ win: 5 }), null]);
  assert.deepEqual(outcome(remove(seen), null), [null, undefined]);
});
