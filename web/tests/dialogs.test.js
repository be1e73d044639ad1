// What every dialog does on a phone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { phone } from "./player.js";
import { BALLS, browser, open, sample } from "./players.js";
import { onDisk } from "./setup.js";

const isSettled = (player) => player.page.waitForFunction(() => history.state !== "dialog");

test("Back closes a dialog, and one closed by its button leaves nothing to go back through", async () => {
  const player = await open();
  await player.tap("open");
  await player.page.goBack();
  await player.page.waitForSelector("dialog", { state: "detached" });
  assert.equal(player.page.url(), onDisk);
  await player.paste(sample.line);
  await isSettled(player);
  await player.page.goBack();
  assert.equal(player.page.url(), "about:blank");
});

test("closing a dialog neither loses a shared game nor brings back one that was put away", async () => {
  const link = `${onDisk}#card=${sample.line}&drawn=${BALLS.join()}`;
  const player = await open(undefined, link);
  await player.tap("record");
  await player.page.goBack();
  await player.page.waitForSelector("dialog", { state: "detached" });
  assert.match(player.page.url(), /drawn=13/);
  await player.tap("record", "save");
  await isSettled(player);
  await player.tap("tab-log");
  assert.equal(player.page.url(), onDisk);
  assert.equal(await player.page.locator("#visiting").count(), 0);
});

test("the mend form shows its error above its buttons, and those above the home bar", async () => {
  const [height, homeBar] = [560, 34];
  const player = await open(await phone(browser, { viewport: { width: 360, height } }));
  await player.session.send("Emulation.setSafeAreaInsetsOverride", { insets: { bottom: homeBar } });
  await player.log(sample.line, BALLS, [1]);
  await player.tap("tab-log");
  await player.page.tap(".game");
  await player.page.fill("#entry-bet", "many");
  await player.tap("save");
  const box = (selector) => player.page.locator(selector).boundingBox();
  const [fault, save, dialog] = [await box("dialog .fault"), await box("#save"), await box("dialog")];
  assert.ok(fault.y >= dialog.y && fault.y + fault.height <= save.y, JSON.stringify({ fault, save }));
  assert.ok(dialog.y + dialog.height <= height - homeBar, JSON.stringify(dialog));
});
