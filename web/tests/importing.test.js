// No game enters the log twice, and the Log lists and names games by their time.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BALLS, open, sample } from "./players.js";
import { root } from "./setup.js";

const HEADER = "date,card,balls,chests,crystals,colours,bet,win\n";
const whole = (date, balls, chests = "1 4") => `${date},${sample.line},${balls.join(" ")},${chests},,,,\n`;
const counted = (date, win) => `${date},,,,11,4,10,${win}\n`;
const OTHER_BALLS = [1, 2, 3, 4, 5, 6, 8, 7];
const withoutIds = (exported) => exported.replace(/,(game_id|mm-\w+)/g, "");

async function openLog() {
  const player = await open();
  await player.tap("tab-log");
  return player;
}

/** Gives what the page says of it. */
async function importFile(player, contents) {
  const earlier = await player.page.$("#imported");
  await player.page.setInputFiles("#log-file", { name: "log", mimeType: "text/csv", buffer: Buffer.from(contents) });
  await earlier?.waitForElementState("hidden");
  return player.text("#imported");
}

async function entries(player) {
  const games = Object.entries(await player.stored()).filter(([key]) => key.startsWith("game:"));
  return games.sort().map(([, { value }]) => value.entry);
}

test("equal rows and respelt dates double nothing, and equal games at other times stay two", async () => {
  const player = await openLog();
  const rows = [
    whole("2026-12-25 21:00", BALLS),
    whole("2026-12-25 21:00", BALLS),
    counted("2026-12-03 09:05:30", 0),
    counted("2026-12-03 09:05:30", 0),
    counted("2026-12-03 09:07", 0),
    counted("2026-12-04", 0),
    counted("2026-12-04", 0),
    `2026-12-05,${sample.line},,,,,10,2\n`,
    `=Christmas,,${OTHER_BALLS.join(" ")},,,,,\n`,
  ];
  assert.match(await importFile(player, HEADER + rows.join("")), /added: 8\./);
  const before = await entries(player);
  const exported = readFileSync(await player.download("export"), "utf8");
  for (const spelling of ["2026-12-$1", "2026/12/$1", "12/$1/2026", "$1/12/26"]) {
    const respelt = exported.replace(/2026-12-0?(\d+)/g, spelling).replace("09:05:30", "9:05");
    assert.match(await importFile(player, respelt), /^Games added: 0\. Already here: 8\.\n+Dates that cannot/, respelt);
    assert.match(
      await importFile(player, withoutIds(respelt)),
      /added: 0\. Already here: 2\..*contents: 6\./s,
      respelt,
    );
    await player.tap("alike-same");
    assert.match(await player.text("#imported"), /^Games added: 0\. Already here: 8\./);
  }
  assert.deepEqual(await entries(player), before);
});

test("two equal games of one minute stay two, and Undo after an import brings back no third", async () => {
  const player = await openLog();
  await importFile(player, "date,bet,win\n2026-12-30 23:10:05,50,0\n2026-12-30 23:10:40,50,0\n");
  const exported = readFileSync(await player.download("export"), "utf8").replace(/(23:10):\d\d/g, "$1");
  for (const file of [withoutIds(exported), exported]) {
    await player.page.tap(".game");
    await player.tap("delete");
    await importFile(player, file);
    if (file !== exported) await player.tap("alike-same");
    assert.match(await player.text("#imported"), /added: 1\. Already here: 1\./);
    await player.tap("restore");
    assert.equal(await player.text("#count"), "Log: 2 games");

    const other = await openLog();
    await importFile(other, file);
    assert.equal(await other.text("#net"), "−100");
    await player.tap("clear-log", "clear-all");
    await importFile(player, exported);
  }
});

test("a second sheet's equal losses, and a row copied with its id, can be kept as different games", async () => {
  const player = await openLog();
  await importFile(player, "bet,win\n50,0\n50,0\n100,300\n");
  assert.match(await importFile(player, "bet,win\n50,0\n50,0\n10,20\n"), /added: 1\..*contents: 2\./s);
  await player.tap("alike-different");
  assert.equal(await player.text("#net"), "+10");

  await importFile(player, "bet,win,game_id\n10,0,mm-a\n20,50,mm-a\n");
  await player.tap("choose", "keep-both");
  assert.equal(await player.text("#net"), "+30");
  const ids = readFileSync(await player.download("export"), "utf8").match(/mm-\w+/g);
  assert.equal(new Set(ids).size, 8);
  await player.tap("undo-import");
  assert.equal(await player.text("#net"), "+10");
});

test("a date is kept in full, and one that cannot be read is said on import and when mending", async () => {
  const player = await openLog();
  const said = await importFile(player, "date,bet,win\n2024/12/28 午後9:00,10,5\n12/29 21時5分,10,\nChristmas,10,0\n");
  assert.match(said, /added: 3\..*cannot be read: 1, such as .Christmas/s);
  const dates = async () => (await entries(player)).map(({ date }) => date);
  assert.deepEqual(await dates(), ["2024-12-28 21:00", "2024-12-29 21:05", "Christmas"]);
  await player.page.tap(".game");
  await player.page.waitForSelector("#unread-date");
  await player.page.fill("#entry-date", "Dec 25, 2024 9:00 PM");
  await player.page.waitForSelector("#unread-date", { state: "detached" });
  await player.tap("save");
  assert.equal((await dates())[2], "2024-12-25 21:00");
});

test("an export from before a mend shows what differs, and the choice can be undone", async () => {
  const player = await openLog();
  const old = HEADER + whole("2026-12-25 21:00", BALLS);
  await importFile(player, old);
  await player.page.tap(".game");
  await player.tap("won-4", "save");
  for (const [choice, chests] of Object.entries({ old: [1], new: [1, 4] })) {
    assert.match(await importFile(player, old), /added: 0\..*differ from the log's: 1/s);
    await player.tap("choose");
    assert.match(await player.text("#clash"), /chests\s+1\s+1 4/i);
    await player.tap(`keep-${choice}`);
    assert.deepEqual(
      (await entries(player)).map((entry) => entry.chests),
      [chests],
    );
  }
  await player.tap("undo-import");
  assert.deepEqual((await entries(player))[0].chests, [1]);
});

test("games that share only their time may be kept as two, all at once", async () => {
  const player = await openLog();
  await importFile(player, HEADER + whole("2026-12-25 21:00", BALLS) + counted("2026-12-25 21:05", 0));
  await importFile(player, HEADER + whole("2026/12/25 21:00", OTHER_BALLS) + counted("2026/12/25 21:05", 5));
  assert.equal(await player.text("#count"), "Log: 2 games");
  await player.tap("choose", "for-all", "keep-both");
  assert.equal(await player.text("#count"), "Log: 4 games");
});

test("a game that is saved twice, or with a double tap, is one game", async () => {
  const player = await open();
  await player.paste(sample.line);
  await player.tap("to-play");
  await player.land(...BALLS);
  await player.tap("record", "won-1");
  await player.page.locator("#save").evaluate((save) => [save.click(), save.click()]);
  await player.log(sample.line, [1, 13, 14, ...BALLS.slice(3)], [1]);
  await player.page.waitForSelector("text=already in the log");
  await player.log(sample.line, BALLS, [1, 4]);
  await player.tap("keep-new");
  assert.deepEqual(
    (await entries(player)).map((entry) => entry.chests),
    [[1, 4]],
  );
});

test("an import can be undone from a later visit, and the log can be cleared and brought back", async () => {
  const player = await openLog();
  await importFile(player, HEADER + counted("2026-12-01", 0));
  const before = await entries(player);
  await importFile(player, HEADER + counted("2026-12-02", 0));
  await player.tap("tab-card", "tab-log", "undo-import", "clear-log", "cancel");
  assert.deepEqual(await entries(player), before);
  await player.tap("clear-log", "clear-all");
  assert.deepEqual(await entries(player), []);
  await player.tap("restore");
  assert.deepEqual(await entries(player), before);
});

test("the template's examples are left out, and AnimaTracker's games come in once", async () => {
  const player = await openLog();
  const template = readFileSync(join(root, "boards/logs/template.xlsx"));
  assert.match(await importFile(player, template), /added: 0\..*made-up examples: 7/s);
  await importFile(player, HEADER + whole("2026-12-25 21:00", BALLS));
  const tracked = JSON.stringify({ data: [{ data: BALLS }, { data: OTHER_BALLS }] });
  assert.equal((await importFile(player, tracked)).split("\n")[0], "Games added: 1. Already here: 1.");
  assert.equal(await importFile(player, tracked), "Games added: 0. Already here: 2.");
});

test("games are listed and named by their time, and a conclusion moves none and is kept", async () => {
  const player = await openLog();
  // The page's workers are held back, so that the list is seen before its conclusion.
  await player.page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    window.checks = [];
    Worker.prototype.postMessage = function (message) {
      const send = () => post.call(this, message);
      if (message.request?.includes('"ask":"check"')) window.checks.push(send);
      else send();
    };
  });
  const slipped = whole("2026/12/26 9:00", [13, 14, 1, 5, 9, 2, 20, 7], "6");
  await importFile(player, HEADER + slipped + whole("2026-12-25 21:00", BALLS));
  const games = player.page.locator(".game");
  assert.deepEqual(await games.locator("small").allInnerTexts(), ["2026-12-26 09:00", "2026-12-25 21:00"]);
  await games.last().scrollIntoViewIfNeeded();
  await player.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const before = await games.last().boundingBox();
  await player.page.evaluate(() => window.checks[0]());
  await player.page.waitForSelector(".game mark");
  await player.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const after = await games.last().boundingBox();
  // A screen scrolls by whole pixels.
  assert.ok(Math.abs(after.y - before.y) <= 1 && after.height === before.height, `${before.y} to ${after.y}`);
  assert.ok(await player.page.$eval("#conclusion", (box) => box.scrollHeight <= box.clientHeight + 1));
  const conclusion = await player.page.textContent("#conclusion");
  assert.match(conclusion, /2026-12-26 09:00 \(/);
  assert.doesNotMatch(conclusion, /line \d/i);

  await player.tap("tab-card", "tab-log");
  assert.equal(await player.page.textContent("#conclusion"), conclusion);
  assert.equal(await player.page.evaluate(() => window.checks.length), 1);
});

test("an export is taken back after the lottas have changed, but a mistyped draw is not", async () => {
  const player = await open();
  await player.log(sample.line, BALLS, [1, 4]);
  await player.tap("tab-log");
  const exported = readFileSync(await player.download("export"), "utf8");
  const other = await openLog();
  for (const reader of [player, other]) {
    await reader.store({ preferences: { version: 1, value: { rules: JSON.stringify({ lottas: [2, 2] }) } } });
    await reader.tap("tab-log");
  }
  assert.match(await importFile(player, exported), /added: 0. Already here: 1/);
  assert.match(await importFile(other, exported), /added: 1/);
  assert.deepEqual((await other.entries())[0].balls, (await player.entries())[0].balls);
  const buffer = Buffer.from(withoutIds(exported));
  await other.page.setInputFiles("#log-file", { name: "log", mimeType: "text/csv", buffer });
  await other.page.locator("#transfer .fault", { hasText: "not a whole draw" }).waitFor();
});
