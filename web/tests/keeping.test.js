// What a player entered is kept, or they are told and can undo.
import assert from "node:assert/strict";
import { test } from "node:test";
import { phone } from "./player.js";
import { BALLS, assertWorth, browser, open, sample } from "./players.js";
import { json, onDisk } from "./setup.js";

const LOG = "date,crystals,colours,bet,win\n2026-12-25 21:00,11,4,10,0\n2026-12-25 21:05,9,4,10,30\n";
const balls = async (player) => (await player.stored()).hand.value.balls;

async function playing(...landed) {
  const player = await open();
  await player.paste(sample.line);
  await player.tap("to-play");
  await player.land(...landed);
  return player;
}

async function paste(player, log) {
  await player.tap("tab-log", "paste-log");
  await player.page.fill("#pasted-log", log);
  await player.tap("import-pasted");
}

test("a game that is put away unrecorded can be brought back", async () => {
  const player = await playing(...BALLS);
  const keepShared = async () => {
    await player.page.goto(`${onDisk}#card=${json("show", "boards/chance.txt").line}`);
    await player.tap("keep");
  };
  for (const putAway of [() => player.tap("next-card"), () => player.tap("tab-card", "new-card"), keepShared]) {
    await putAway();
    assert.deepEqual(await balls(player), []);
    assert.match(await player.text("#toast"), /not recorded/);
    await player.tap("put-back");
    assert.deepEqual(await balls(player), BALLS);
  }
});

test("a bet and a win are saved with the balls so far", async () => {
  const player = await playing(13, 14, 1, 5);
  await player.tap("result-only", "digit-5", "to-win", "digit-7", "save", "tab-log");
  const [{ balls, bet, win }] = await player.entries();
  assert.deepEqual([balls, bet, win], [[[13, 14, 1], [5]], 5, 7]);
  await player.page.waitForSelector("#untested");
});

test("a typed win outlasts a visit to the Log, a reload and Back", async () => {
  const player = await playing(13);
  await player.tap("result-only", "digit-5", "to-win", "digit-7", "digit-2", "tab-log", "tab-play");
  await player.page.reload();
  assert.equal(await player.text("#pad-win b"), "72");
  await player.tap("to-board");
  await player.land(...BALLS.slice(1));
  await player.tap("record");
  await player.page.fill("#entry-win", "73");
  await player.page.goBack();
  await player.tap("record", "save", "tab-log");
  await player.page.tap(".game");
  await player.page.fill("#entry-bet", "6");
  await player.page.reload();
  await player.tap("tab-log");
  await player.page.tap(".game");
  await player.tap("save");
  const [{ bet, win }] = await player.entries();
  assert.deepEqual([bet, win], [6, 73]);
});

test("an import goes on when the Log is left, and its undo spares a mended game", async () => {
  const player = await open();
  await player.page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      if (message.request?.includes("read_log")) window.release = () => post.call(this, message);
      else post.call(this, message);
    };
  });
  await paste(player, LOG);
  await player.tap("tab-card");
  await player.page.evaluate(() => window.release());
  await player.tap("tab-log");
  await player.page.tap(".game");
  await player.page.fill("#entry-win", "31");
  await player.tap("save", "undo-import");
  assert.deepEqual(
    (await player.entries()).map(({ win }) => win),
    [31],
  );
  assert.match(await player.text("#toast"), /mended them: 1/);
});

test("a second tap on Reset keeps its undo, and a refused value goes with the rules", async () => {
  const player = await open();
  const rules = JSON.stringify({ chest_line: 0 });
  await player.store({ preferences: { version: 1, value: { rules } } });
  await player.tap("tab-settings", "reset", "reset");
  await player.page.fill("#set-full_clear", "zz");
  await player.tap("restore");
  assert.equal((await player.stored()).preferences.value.rules, rules);
  assert.equal(await player.page.inputValue("#set-full_clear"), "25");
});

test("an erased cell has its number again when it is painted", async () => {
  const player = await open();
  await player.paste(sample.line);
  for (const tool of ["colour-0", "colour-1"]) {
    await player.tap("step-colours", tool);
    await player.drag([[0, 2]]);
  }
  await assertWorth(player);
});

test("a download inside an app counts for nothing, and copying is offered", async () => {
  for (const userAgent of ["Mozilla/5.0 (Linux; Android 14; wv) Chrome/130", "Mozilla/5.0 YJApp-ANDROID jp.co.yahoo"]) {
    const player = await open(await phone(browser, { userAgent }));
    await paste(player, LOG);
    await player.page.waitForSelector(".game");
    await player.download("export");
    assert.match(await player.page.inputValue("#log-text"), /21:05/);
    assert.equal((await player.stored()).preferences?.value.exported ?? null, null);
  }
});

test("a game in other lottas can be mended, and the form speaks of no file or column", async () => {
  const player = await open();
  await player.log(sample.line, BALLS, [1, 4]);
  await player.store({ preferences: { version: 1, value: { rules: JSON.stringify({ lottas: [2, 2] }) } } });
  await player.tap("tab-log");
  await player.page.tap(".game");
  for (const [box, text] of [
    ["card", "zz"],
    ["win", "7"],
  ]) {
    await player.page.fill("#entry-card", sample.line);
    await player.page.fill(`#entry-${box}`, text);
    await player.tap("save");
    assert.doesNotMatch(await player.text("dialog .fault"), /column|file|path/);
  }
  await player.page.fill("#entry-bet", "10");
  await player.tap("up-2", "up-3", "up-3", "up-again", "up-2", "save");
  const [entry] = await player.entries();
  assert.deepEqual([entry.balls.flat(), entry.raised, entry.win], [BALLS, [2, 2], 7]);
});

test("a note on one card does not stay over the next", async () => {
  const player = await open();
  await player.paste("GGR/RRG/RRG/GGB");
  assert.match(await player.text("#toast"), /real cards are 6x9/);
  await player.paste(sample.line);
  assert.equal(await player.text("#toast"), "");
});
