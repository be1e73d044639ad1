// The log is never lost without a word.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { phone } from "./player.js";
import { BALLS, browser, open, sample } from "./players.js";
import { json, serve } from "./setup.js";

const OTHER_BALLS = [13, 14, 1, 5, 9, 2, 20, 7];

/** Games as version 1 stored them. */
function storedGames(count, cells = () => ({})) {
  const item = (game) => {
    const balls = `1,2,3/4,5/6/7/${8 + (game % 18)}`;
    const card = game < 18 ? sample.line : json("show", "boards/chance.txt").line;
    const row = { date: `2026-12-01 20:${10 + game}`, card, balls, chests: "", raised: "", bet: "10", win: "0" };
    return [`game:${1796000000000 + game}-000000-abcdef`, { version: 1, value: { ...row, ...cells(game) } }];
  };
  return Object.fromEntries(Array.from({ length: count }, (_, game) => item(game)));
}

function fillStorage(player) {
  return player.page.evaluate(() => {
    for (let size = 1 << 22; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler-${size}`, "x".repeat(size));
      } catch {
        // The next is smaller.
      }
    }
  });
}

async function savedGames(player) {
  const items = Object.entries(await player.stored());
  return items.filter(([key]) => key.startsWith("game:")).map(([, { value }]) => value.entry ?? value);
}

async function fill(player, field, text) {
  await player.page.bringToFront();
  await player.page.fill(`#entry-${field}`, text);
}

test("a save after the storage notice was closed says so again, and the Log warns until it is saved", async () => {
  const player = await open();
  await player.paste(sample.line);
  await fillStorage(player);
  for (const balls of [BALLS, OTHER_BALLS]) {
    await player.log(sample.line, balls, [1, 4]);
    await player.page.tap("#refused >> text=Close");
  }
  await player.tap("tab-log");
  assert.match(await player.text("#unsaved"), /^2 games could not be saved/);
  assert.equal(json("check", await player.download("export")).games, 2);

  await player.log(sample.line, [...BALLS].reverse(), [1]);
  await player.tap("tab-log");
  await player.page.evaluate(() => localStorage.removeItem(`filler-${1 << 22}`));
  await player.tap("save-again");
  await player.page.waitForSelector("#refused", { state: "detached" });
  await player.page.waitForSelector("#unsaved", { state: "detached" });
  await player.page.reload();
  assert.equal((await savedGames(player)).length, 3);
});

test("version 1's games open whole with storage full, and a mend that cannot be saved leaves them", async () => {
  const dates = ["クリスマスの夜", "3/4", "2026年12月1日 20時15分"];
  const player = await open();
  const games = storedGames(3, (game) => ({ date: dates[game] }));
  await player.store(games);
  await fillStorage(player);
  await player.page.reload();
  await player.tap("tab-log");
  const exported = readFileSync(await player.download("export"), "utf8");
  for (const { value } of Object.values(games)) {
    for (const cell of Object.values(value)) assert.ok(exported.includes(cell), cell);
  }
  await player.page.tap(".game");
  await fill(player, "win", "7");
  await player.tap("save");
  await player.page.waitForSelector("#unsaved");
  assert.deepEqual(await player.stored(), games);
});

test("a migration that has reached only some games leaves them all whole", async () => {
  const player = await open();
  await player.store(storedGames(2));
  await player.tap("tab-log");
  await player.page.tap(".game");
  await fill(player, "win", "7");
  await player.tap("save");
  const versions = Object.entries(await player.stored()).filter(([key]) => key.startsWith("game:"));
  assert.deepEqual(versions.map(([, { version }]) => version).sort(), [1, 2]);
  await player.page.reload();
  await player.tap("tab-log");
  assert.match(
    readFileSync(await player.download("export"), "utf8"),
    /20:10.*,10,0,mm-\w+\s+.*20:11.*,10,7,mm-\w+\s*$/,
  );
});

test("two tabs that mend one game keep both changes, or say that they clash", async (running) => {
  const [site, context] = [await serve(), await phone(browser)];
  running.after(site.stop);
  const first = await open(context, site.address);
  await first.store(storedGames(1));
  const second = await open(context, site.address);
  const mendInBoth = async (...changes) => {
    for (const [index, player] of [first, second].entries()) {
      await player.tap("tab-log");
      await player.page.tap(".game");
      await fill(player, ...changes[index]);
    }
    await first.tap("save");
    await second.page.waitForSelector(`.game:has-text("${changes[0][1]}")`);
    await second.tap("save");
    await first.page.waitForSelector(`.game:has-text("${changes[1][1]}")`);
  };
  const stake = async () => (await savedGames(second)).map(({ bet, win }) => [bet, win]);

  await mendInBoth(["bet", "300"], ["win", "777"]);
  assert.deepEqual(await stake(), [[300, 777]]);
  assert.equal(await second.page.locator("#overwritten").count(), 0);
  await mendInBoth(["win", "888"], ["win", "999"]);
  assert.deepEqual(await stake(), [[300, 999]]);
  await second.tap("bring-back");
  assert.deepEqual(await stake(), [[300, 888]]);
});

test("Safari's seven days are told at the first game", async () => {
  const context = await phone(browser);
  await context.addInitScript(() => Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." }));
  const player = await open(context);
  await player.log(sample.line, BALLS, [1, 4]);
  assert.match(await player.text("#reminder"), /seven days/);
  await player.tap("tab-log");
  assert.match(await player.text("#safekeeping"), /a log of its own: open it once while online/);
});

test("the Log tells what the browser answered about keeping it", async () => {
  for (const [answer, words] of [
    [false, "short of room"],
    [true, "if its data is cleared"],
  ]) {
    const context = await phone(browser);
    await context.addInitScript((answer) => (navigator.storage.persist = async () => answer), answer);
    const player = await open(context);
    await player.log(sample.line, BALLS, [1, 4]);
    await player.tap("tab-log");
    await player.page.waitForSelector(`#safekeeping:has-text("${words}")`);
  }
});

test("many unexported games bring a reminder, and an export ends it", async () => {
  const player = await open();
  await player.store(storedGames(19));
  await player.log(sample.line, BALLS, [1, 4]);
  assert.match(await player.text("#reminder"), /^20 games have not been exported/);
  await player.download("remind");
  await player.page.reload();
  await player.log(sample.line, OTHER_BALLS, [1, 4]);
  await player.tap("tab-log");
  assert.doesNotMatch(await player.text("body"), /not been exported/);
});

test("the log can be sent or copied where no file can be saved", async () => {
  const context = await phone(browser, { userAgent: "Mozilla/5.0 (Linux; Android 14) Line/14.1.0/IAB" });
  await context.addInitScript(() => {
    navigator.canShare = () => true;
    navigator.share = async ({ files }) => (window.sent = await files[0].text());
    navigator.clipboard.writeText = async (text) => (window.copied = text);
  });
  const player = await open(context);
  await player.store(storedGames(2));
  await player.tap("tab-log");
  assert.match(await player.text("#safekeeping"), /inside an app/);
  const exported = readFileSync(await player.download("export"), "utf8").trimStart();
  await player.page.tap("dialog button:text-is('Copy')");
  await player.tap("export-share");
  await player.page.waitForFunction(() => window.sent);
  assert.deepEqual(await player.page.evaluate(() => [window.sent, window.copied]), [exported, exported]);
});
