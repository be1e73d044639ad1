// Games that arrive at the log, and the times by which they are known and listed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { settle, sorted } from "../../src/state/arrival.ts";
import { NOTHING_SEEN, applied, clear, gameOf, latestFirst, reversed } from "../../src/state/log.ts";
const game = (id, entry) => gameOf(id, { ...NOTHING_SEEN, ...entry }, 0);

test("games are listed by their time, and then by when they came", () => {
  const spelt = ["2026-12-02", "2026-12-10", "2026-12-01", "2026-12-02"];
  const log = spelt.map((date, id) => game(`${id}`, { date }));
  assert.equal(
    latestFirst(log, { spelt })
      .map(({ id }) => id)
      .join(""),
    "1302",
  );
});

test("each choice settles a clash, and can be undone", () => {
  const log = [game("1", { win: 1 })];
  const games = [game("2", { win: 2 }), game("3", {}), game("4", {})];
  const different = { is: "different", place: 0, amended: games[0].entry, differences: [], is_sure: false };
  const { fresh, known, clashes } = sorted(log, games, [different, { is: "known" }, { is: "new" }]);
  assert.deepEqual([fresh, known], [[games[2]], 1]);
  for (const [choice, wins] of Object.entries({ old: [1], new: [2], both: [1, 2] })) {
    const edit = settle(clashes, choice);
    const after = applied(log, edit);
    assert.deepEqual(
      after.map(({ entry }) => entry.win),
      wins,
    );
    assert.deepEqual(applied(after, reversed(edit)), log);
  }
  assert.deepEqual(applied(log, clear(log)), []);
});
