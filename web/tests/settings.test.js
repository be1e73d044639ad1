// Setting the rules by looking at the machine.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BALLS, assertWorth, open, sample } from "./players.js";

async function enter(player, id, text) {
  await player.page.fill(`#set-${id}`, text);
  await player.page.press(`#set-${id}`, "Enter");
}

async function rulesOf(player) {
  return JSON.parse((await player.stored()).preferences.value.rules);
}

test("boxes, the line and the pictures set the rules, and a blank is the default", async () => {
  const player = await open();
  const { page } = player;
  await player.paste(sample.line);
  await player.tap("tab-settings");
  await enter(player, "chest_odds-2", "０．３");
  await enter(player, "full_clear", "30倍");
  await enter(player, "odds_up-7", "なし");
  await enter(player, "odds_cap", "10");
  await enter(player, "odds_cap", "なし");
  await enter(player, "odds_up-9", "1");
  await enter(player, "odds_up-9", "");
  assert.equal(await page.inputValue("#set-odds_up-9"), "4");

  const row = (await page.locator("#line-board").boundingBox()).height / 9;
  await page.tap("#line-board", { position: { x: 20, y: 4 * row } });
  assert.equal((await rulesOf(player)).chest_line, 5);
  const handle = await page.locator("#set-chest_line").boundingBox();
  const touch = (type, ...touchPoints) => player.session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const below = (rows) => ({ x: handle.x + handle.width / 2, y: handle.y + handle.height / 2 + rows * row });
  await touch("touchStart", below(0));
  await touch("touchMove", below(4));
  await touch("touchEnd");
  await page.waitForSelector('#set-chest_line[aria-valuenow="1"]');

  await player.tap("set-falling-groups", "tab-card");
  const set = ["chest_odds.2=0.3", "full_clear=30", "odds_up.7=0", "chest_line=1", "falling=groups"];
  await assertWorth(player, ...set.flatMap((setting) => ["--set", setting]));
});

test("a bad value is refused in a player's words, and a half-typed one is not lost", async () => {
  const player = await open();
  const { page } = player;
  await player.tap("tab-settings", "rare-settings");
  await enter(player, "pocket_weights-3", "1.2345");
  assert.equal(await page.inputValue("#set-pocket_weights-3"), "1.23");
  await player.tap("even-wheel");
  const bad = {
    full_clear: "lots",
    odds_cap: "0.1",
    "odds_up-8": "1 2",
    pockets: "3",
    lottas: "9 9",
    "pocket_weights-1": "0",
  };
  for (const [id, text] of Object.entries(bad)) await enter(player, id, text);
  assert.equal(await page.locator("#settings .fault").count(), 6);
  assert.doesNotMatch(await player.text("#settings"), /null|[_{}[\]]|source \d/i);
  await player.tap("reset");

  // A script's click leaves the focus in the field, as a tap does on an iPhone.
  const leaveWith = async (text) => {
    await page.fill("#set-full_clear", text);
    await page.dispatchEvent("#tab-log", "click");
    await page.waitForSelector("#log");
  };
  await leaveWith("40");
  assert.equal((await rulesOf(player)).full_clear, 40);
  await player.tap("tab-settings");
  await leaveWith("4o");
  await player.tap("mend-setting");
  assert.equal(await page.inputValue("#set-full_clear"), "4o");
  assert.equal((await rulesOf(player)).full_clear, 40);
});

test("a setting that would spoil the game in hand is refused", async () => {
  const player = await open();
  await player.paste(sample.line);
  await player.tap("to-play");
  await player.land(...BALLS.slice(0, 5));
  await player.tap("tab-settings", "rare-settings");
  await enter(player, "lottas", "2 1");
  await enter(player, "pockets", "26");
  assert.equal(await player.page.locator(".fault", { hasText: "game in hand" }).count(), 2);
  await player.tap("tab-play");
  await assertWorth(player, "--drawn", BALLS.slice(0, 5).join());
});

test("a small weight shows as it was typed, and blanking it leaves the wheel even", async () => {
  const player = await open();
  await player.tap("tab-settings", "rare-settings");
  await enter(player, "pocket_weights-3", "0.001");
  assert.equal(await player.page.inputValue("#set-pocket_weights-3"), "0.001");
  await enter(player, "pocket_weights-3", "");
  assert.equal((await rulesOf(player)).pocket_weights ?? null, null);
  assert.equal(await player.page.locator(".standing.changed").count(), 0);
});
