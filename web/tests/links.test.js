// Links, whether followed or pasted into Open.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertWorth, open, sample } from "./players.js";
import { onDisk } from "./setup.js";

const link = `${onDisk}#card=${sample.line}`;
const cutLine = sample.line.split("/").slice(0, 5).join("/");

test("a card entered with New while a link is open is the player's own", async () => {
  const player = await open(null, link);
  await player.tap("new-card");
  await player.count(11, 4);
  const counted = await player.worth();
  assert.equal(await player.page.locator("#visiting").count(), 0);
  await player.page.reload();
  assert.deepEqual(await player.worth(), counted);
});

test("Open takes our own link, and makes it the player's own even during a visit", async () => {
  const player = await open(null, `${link}&drawn=1`);
  await player.paste(`見て ${link}。`);
  await assertWorth(player);
  await player.paste(`${link}&drawn=13,14`);
  await assertWorth(player, "--drawn", "13,14");
  await player.page.waitForURL(onDisk);
  assert.equal(await player.page.locator("#visiting").count(), 0);
});

test("Open takes a card line under a title or in brackets", async () => {
  const player = await open();
  for (const text of [`今日のカード\n${sample.line}`, `「${sample.line}」`]) {
    await player.paste(text);
    await assertWorth(player);
    await player.tap("new-card");
  }
});

test("a link opens with a trailing stop or a stranger's parameter", async () => {
  for (const tail of ["。", "&utm_source=line"]) await assertWorth(await open(null, link + tail));
});

test("a link cut short opens only if the player insists", async () => {
  const player = await open(null, `${onDisk}#card=${cutLine}`);
  assert.match(await player.text("#cut-link"), /cut short/);
  assert.equal(await player.page.locator("[data-payout-rate]").count(), 0);
  await player.tap("open-cut");
  await assertWorth(player, cutLine);

  await player.tap("new-card", "open");
  await player.page.fill("#pasted", `${onDisk}#card=${cutLine}`);
  await player.tap("read");
  assert.match(await player.text("dialog"), /cut short/);
  await player.tap("read-cut");
  await assertWorth(player, cutLine);
});

test("a link cut before its card says so, whether it is followed or pasted", async () => {
  const query = "?openExternalBrowser=1";
  const player = await open();
  for (const rest of ["?open", query]) {
    await player.page.goto(onDisk + rest);
    assert.match(await player.text("#bad-link"), /cut short/);
  }
  await player.page.goto(`${onDisk}${query}#card=${sample.line}`);
  await player.tap("leave");
  await player.page.reload();
  await player.tap("open");
  assert.equal(await player.page.locator("#bad-link").count(), 0);
  for (const text of [onDisk, `見て ${onDisk}${query}`, `${onDisk}${query}#su`]) {
    await player.page.fill("#pasted", text);
    await player.tap("read");
    assert.match(await player.text("dialog .fault"), /cut short/);
  }
});
