// A verdict must be true of the card on the screen.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertWorth, open, sample } from "./players.js";
import { json, onDisk } from "./setup.js";

const LAYOUT = sample.line.replace(/\d/g, "");
const figures = (player) => player.page.locator("[data-payout-rate]").count();

test("counts that the painting has contradicted never come back", async () => {
  const player = await open();
  await player.count(9, 3);
  await player.paint(json("show", "boards/thirteen.txt"));
  assert.match(await player.text("#hint"), /counted 9 crystals and painted 13/);
  await player.tap("step-colours", "colour-0");
  await player.drag([[4, 3]]);
  assert.equal(await figures(player), 0);
  assert.ok(await player.page.isDisabled("#to-play"));
  await player.tap("step-counts");
  assert.ok(await player.page.isDisabled("#crystals-9"));
});

test("a figure has no grade while painting goes on, even after a reload", async () => {
  const player = await open();
  await player.paste(LAYOUT.replace("B", "R"));
  await player.tap("step-colours", "colour-3");
  await player.drag([[0, 0]]);
  for (let visit = 0; visit < 2; visit++) {
    await assertWorth(player, LAYOUT);
    assert.match(await player.text("#rank"), /^So far/);
    await player.page.reload();
  }
  await player.tap("painted");
  assert.match(await player.text("#rank"), /^Good card/);
});

test("a card that loses is not called good, however it ranks", async () => {
  const player = await open();
  await player.count(12, 3);
  assert.ok((await player.worth()).payout_rate < 1);
  assert.match(await player.text("#rank"), /^Small loss\s+top ≈\d+% of cards/);
  assert.equal(await player.page.locator("#card-worth .good").count(), 0);
});

test("a poor card is never given a high rank", async () => {
  const player = await open();
  await player.count(11, 4);
  await player.worth();
  assert.match(await player.text("#rank"), /^Poor card\s+most cards lose$/);
});

test("changed settings are named as Settings names them", async () => {
  const player = await open();
  const pocket_weights = Array.from({ length: 25 }, (_, pocket) => 1 + pocket / 300);
  await player.store({
    preferences: { version: 1, value: { rules: JSON.stringify({ chest_line: 0, pocket_weights }) } },
  });
  await player.paste(sample.line);
  await player.worth();
  const basis = await player.text(".basis");
  assert.match(basis, /The height that wins a chest: Empty column/);
  assert.doesNotMatch(basis, /[_=]|\d{5}/);
});

test("a link of ours that is cut asks for itself again, and one with 24 numbers keeps them", async () => {
  const player = await open();
  await player.paste(sample.line);
  await player.drag([[0, 2]]);
  await player.tap("remove-number", "share");
  const link = await player.page.inputValue("#link");
  assert.equal(await player.page.inputValue("#line"), sample.line.replace("R9", "R"));
  const address = link.replace("index.html", onDisk);

  const reader = await open(null, `${address}どう思う？`);
  await assertWorth(reader, LAYOUT);
  assert.equal((await reader.page.locator("#grid button").allInnerTexts()).filter(Boolean).length, 24);
  for (const cut of [address.slice(0, -1), address.split("&numbers")[0], `${onDisk}#`]) {
    const other = await open(null, cut);
    assert.match(await other.text("#bad-link"), /Ask for it again/);
    assert.equal(await figures(other), 0);
  }
});
