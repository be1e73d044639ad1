// The log, its times, and the forms in which it is stored.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { NOTHING_SEEN, applied, gameIdOf, gameOf, mend, record, remove, reversed } from "../../src/state/log.ts";
import { GAME, decode, encode } from "../../src/store/formats.ts";

const stored = JSON.parse(readFileSync(new URL("../stored-1.json", import.meta.url), "utf8"));
const KEY = "game:1798200000000-000000-k3x9qa";
const row = stored[`magical-mine:${KEY}`].value;
const fromVersion1 = (changes) => decode(GAME, KEY, JSON.stringify({ version: 1, value: { ...row, ...changes } }));

test("a game is exported under one id, or under the one that it came with", () => {
  assert.equal(gameIdOf(fromVersion1({})), "mm-1798200000000000000k3x9qa");
  assert.equal(gameIdOf(gameOf("1", { ...NOTHING_SEEN, game_id: "mm-a" }, 0)), "mm-a");
});

test("a stored game that won no chest is not open", () => {
  assert.equal(fromVersion1({ chests: "-", win: "" }).entry.win, 0);
  assert.equal(fromVersion1({ chests: "", win: "" }).entry.win, null);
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
    time: 1798200000000,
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
  delete older.value.entry.game_id;
  assert.deepEqual(decode(GAME, KEY, JSON.stringify(older)), game);
});

test("what is damaged or newer is not read", () => {
  assert.equal(fromVersion1({ balls: 7 }), null);
  assert.equal(decode(GAME, KEY, '{"version":3,"value":{}}'), null);
  assert.equal(decode(GAME, KEY, "{"), null);
});
