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

/** Gives the ids, or else the words, of the buttons that a double tap presses. */
async function pressedBy(player, selector) {
  await player.page.evaluate(() => {
    window.pressed = [];
    window.notePress ??= ({ target }) => {
      const button = target.closest("button");
      if (button) window.pressed.push(button.id || button.textContent);
    };
    window.addEventListener("click", window.notePress, { capture: true });
  });
  await player.doubleTap(selector);
  return player.page.evaluate(() => window.pressed);
}

test("the second tap of a double tap does not fall through a dialog that closes", async () => {
  const player = await open(await phone(browser, { viewport: { width: 360, height: 560 } }));
  await player.paste(sample.line);
  await player.tap("why");
  await player.page.waitForSelector("dialog svg");
  assert.equal((await pressedBy(player, "dialog footer button:text-is('Close')")).length, 1);
  await player.log(sample.line, BALLS, [1]);
  await player.tap("tab-log");
  for (const id of ["cancel", "save", "delete"]) {
    await player.page.tap(".game");
    assert.deepEqual(await pressedBy(player, `#${id}`), [id]);
  }
});

test("a double tap answers one question of an import", async () => {
  const player = await open();
  const rows = (win) => [1, 2].map((game) => `2026-12-25 21:0${game},11,4,10,${win},mm-${game}`);
  await player.tap("tab-log");
  for (const win of [5, 7]) {
    await player.tap("paste-log");
    await player.page.fill("#pasted-log", ["date,crystals,colours,bet,win,game_id", ...rows(win)].join("\n"));
    await player.tap("import-pasted");
    await player.page.waitForSelector(".game");
  }
  await player.tap("choose");
  // The next question's buttons must stand where these do.
  await player.page.addStyleTag({ content: "dialog { height: 30rem } dialog footer { position: absolute }" });
  await player.doubleTap("#keep-new");
  assert.deepEqual(
    (await player.entries()).map(({ win }) => win),
    [7, 5],
  );
});

test("quick taps on ball keys and on cells all count", async () => {
  const player = await open();
  const tapAll = async (places) => {
    await player.unshielded();
    for (const [x, y] of places) await player.page.touchscreen.tap(x, y);
    assert.equal(await player.page.locator(".shield").count(), 0);
    return (await player.stored()).hand.value;
  };
  const box = (selector) => player.page.locator(selector).boundingBox();
  await player.paste(sample.line.replace(/\d/g, ""));
  const grid = await box("#grid");
  const cells = [0.5, 1.5, 2.5].map((column) => [grid.x + (grid.width * column) / 6, grid.y + grid.height / 18]);
  assert.deepEqual((await tapAll(cells)).numbers[0].slice(0, 3), [1, 2, 3]);
  await player.paste(sample.line);
  await player.tap("to-play");
  const keys = await Promise.all([1, 2, 3].map((ball) => box(`#ball-${ball}`)));
  assert.deepEqual((await tapAll(keys.map(({ x, y }) => [x + 20, y + 20]))).balls, [1, 2, 3]);
});
