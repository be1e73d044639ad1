// The log, its times, and the forms in which it is stored.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { NOTHING_SEEN, applied, gameOf, mend, record, remove, reversed } from "../../src/state/log.ts";
import { dateOf, readTime } from "../../src/state/time.ts";
import { GAME, decode, encode } from "../../src/store/formats.ts";

const stored = JSON.parse(readFileSync(new URL("../stored-1.json", import.meta.url), "utf8"));
const KEY = "game:1798200000000-000000-k3x9qa";
const row = stored[`magical-mine:${KEY}`].value;
const fromVersion1 = (changes) => decode(GAME, KEY, JSON.stringify({ version: 1, value: { ...row, ...changes } }));

test("a date means the same time however a spreadsheet respells it", () => {
  for (const date of ["2026-12-25 21:05", "2026/12/25 21:05:00", "2026年12月25日 21時05分", "2026/12/25 9:05 PM"])
    assert.equal(dateOf(readTime(date)), "2026-12-25 21:05", date);
  for (const date of ["", "Christmas", "3/4/2026", "2026-02-30"]) assert.equal(readTime(date), null, date);
});

test("the reverse of an edit undoes it, and spares games added since", () => {
  const [first, second] = ["1", "2"].map((id) => gameOf(id, NOTHING_SEEN, 0));
  for (const edit of [mend(first, { ...NOTHING_SEEN, bet: 5 }), remove(first)]) {
    const edited = applied(applied([first], edit), record(second));
    assert.notDeepEqual(edited, [first, second]);
    assert.deepEqual(applied(edited, reversed(edit)), [first, second]);
  }
});

test("a game of version 1 gets an id, a time and typed fields", () => {
  assert.deepEqual(fromVersion1({}), {
    id: "1798200000000-000000-k3x9qa",
    time: new Date(2026, 11, 25, 21).getTime(),
    entry: {
      ...NOTHING_SEEN,
      date: "2026-12-25 21:00",
      card: row.card,
      balls: [[13, 14, 1], [5, 9], [2], [7], [20]],
      chests: [1, 4],
      raised: [2],
      bet: 100,
      win: 70,
    },
  });
});

test("its free-text date is kept, and none is not the same as not recorded", () => {
  const { time, entry } = fromVersion1({ date: "クリスマスの夜", chests: "-", raised: "", win: "0" });
  assert.deepEqual([time, entry.date], [1798200000000, "クリスマスの夜"]);
  assert.deepEqual([entry.chests, entry.raised, entry.win], [[], null, 0]);
});

test("a field added later does not make a stored game damaged", () => {
  const game = fromVersion1({});
  const older = JSON.parse(encode(GAME, game));
  delete older.value.entry.chest_odds;
  assert.deepEqual(decode(GAME, KEY, JSON.stringify(older)), game);
});

test("what is damaged or newer is not read", () => {
  assert.equal(fromVersion1({ balls: 7 }), null);
  assert.equal(decode(GAME, KEY, '{"version":3,"value":{}}'), null);
  assert.equal(decode(GAME, KEY, "{"), null);
});
