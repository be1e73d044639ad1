// Games that arrive at the log, and the times by which they are known and listed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { dated, settle, sorted } from "../../src/state/arrival.ts";
import { NOTHING_SEEN, applied, clear, gameOf, latestFirst, reversed } from "../../src/state/log.ts";
import { dateOf, respelt } from "../../src/state/time.ts";

const game = (id, entry) => gameOf(id, { ...NOTHING_SEEN, ...entry }, 0);

test("a date has every time that it may mean", () => {
  const read = (date) => {
    const { times, has_clock } = dated({ date });
    return [times.map(dateOf), has_clock];
  };
  assert.deepEqual(read("12/25/2026 9:05 PM"), [["2026-12-25 21:05"], true]);
  assert.deepEqual(read("3/4/2026"), [["2026-03-04 00:00", "2026-04-03 00:00"], false]);
  assert.deepEqual(read("after 21:00"), [[], false]);
});

test("a date is respelt only if nothing of it is lost", () => {
  assert.equal(respelt("2026/1/5 9:05"), "2026-01-05 09:05");
  assert.equal(respelt("2026年1月5日"), "2026-01-05");
  for (const date of ["2026/1/5 夜", "3/4/2026", "Christmas", ""]) assert.equal(respelt(date), date);
});

test("games are listed by their time, and then by when they came", () => {
  const log = ["2026/12/2", "2026-12-10", "2026/12/1", "2026-12-02"].map((date, id) => game(`${id}`, { date }));
  assert.equal(
    latestFirst(log)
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
