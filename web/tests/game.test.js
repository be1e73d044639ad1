// Following and logging a game, at each step of knowing its card.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { phone } from "./player.js";
import { BALLS, assertWorth, browser, open, sample } from "./players.js";
import { json } from "./setup.js";

const LAYOUT = sample.line.replace(/\d/g, "");
/** The sample with a red crystal of 9 cells, which 9 hits, and a blue one of 7, which 4 hits. */
const TWO_ODDS_UPS =
  "BRR9R23GG11/B3R16RR5GG/BGG10R7G18B/BPGRG21B/BP25G19RBB4/BPGBBB24/PP15B22RG17G/P1BBR14GG8/BB20R2R12R6R13";
/** These empty the sample's board, with a ball to spare. */
const CLEARING = [7, 1, 2, 5, 10, 20, 11];

async function playing(line, context) {
  const player = await open(context);
  await player.paste(line);
  await player.tap("tab-play");
  return player;
}

async function count(player, crystals, colours) {
  await player.count(crystals, colours);
  await player.tap("to-play");
}

function digits(number) {
  return [...String(number)].map((digit) => `digit-${digit}`);
}

async function assertNextCard(player) {
  await player.page.waitForSelector("#tab-card[aria-current]");
  const { colours, counts, balls } = (await player.stored()).hand.value;
  assert.deepEqual([colours.flat().some(Boolean), counts.crystals, balls], [false, null, []]);
}

test("with counts only, a game takes 7 taps, a double tap logs it once, and equal games stay two", async () => {
  const player = await open();
  await count(player, 10, 4);
  await player.tap(...digits(20), "to-win", "no-win");

  const before = player.gestures;
  await count(player, 9, 3);
  await player.tap(...digits(125), "save");
  await assertNextCard(player);
  assert.equal(player.gestures - before, 7);

  await count(player, 9, 3);
  await player.tap(...digits(125));
  await player.doubleTap("#save");
  await assertNextCard(player);
  const seen = (await player.entries()).map(({ card, crystals, colours, bet, win }) => [
    card,
    crystals,
    colours,
    bet,
    win,
  ]);
  assert.deepEqual(seen, [
    [null, 10, 4, 20, 0],
    [null, 9, 3, 20, 125],
    [null, 9, 3, 20, 125],
  ]);

  await player.tap("tab-log");
  await player.page.tap(".game");
  assert.equal(await player.page.inputValue("#entry-crystals"), "9");
  await player.page.fill("#entry-win", "126");
  await player.tap("save");
  const { crystals, colours, win } = (await player.entries()).at(-1);
  assert.deepEqual([crystals, colours, win], [9, 3, 126]);
});

test("with colours only, crystals are tapped, and no position passes for a number", async () => {
  const player = await playing(LAYOUT);
  assert.ok(await player.page.isDisabled("#miss"));
  // What BALLS hit on the sample.
  await player.hit(10, 10, 7, 2, 2);
  await player.tap("miss");
  await player.hit(5);
  assert.doesNotMatch(await player.text("#slots"), /\d/);
  assert.equal(await player.page.locator("#board .number:visible").count(), 0);
  await assertWorth(player, LAYOUT, "--drawn", (await player.stored()).hand.value.balls.join());
  await player.hit(9);
  await player.tap("raised-0");
  const { chests_won } = json("replay", sample.line, BALLS.join());
  assert.equal(await player.text("#caption"), `The game is over. Chests won: ${chests_won.join(", ")}.`);
  await player.tap("record", ...chests_won.map((chest) => `won-${chest}`), "save", "tab-log");
  const { games, agree } = json("check", await player.download("export"));
  assert.deepEqual([games, agree], [1, 1]);
});

test("the export holds games of every step, and the command reads it", async () => {
  const player = await open();
  await count(player, 11, 4);
  await player.tap(...digits(10), "to-win", ...digits(3), "save");
  for (const line of [LAYOUT, TWO_ODDS_UPS]) {
    await player.paste(line);
    await player.tap("tab-play", "result-only", ...digits(42), "save");
  }
  await player.paste(sample.line);
  await player.tap("tab-play");
  await player.land(...BALLS);
  await player.tap("record", "won-1", "won-4");
  const boxes = await player.page.locator("#odds-shown input").all();
  assert.deepEqual(await Promise.all(boxes.map((box) => box.inputValue())), ["", "", "", "", "", ""]);
  await boxes[0].fill("0.5");
  await player.tap("save");
  assert.match(await player.text("dialog .fault"), /each chest's odds/);
  for (const [place, box] of boxes.entries()) await box.fill(place % 5 === 0 ? "0.5" : "0.2");
  await player.tap("save", "tab-log");

  const file = await player.download("export");
  const rows = readFileSync(file, "utf8").trim().split(/\r?\n/).slice(1);
  assert.deepEqual(
    rows.map((row) => row.slice(row.indexOf(",") + 1).replace(/,mm-\w+$/, "")),
    [
      ",,,,10,3,,11,4",
      `${LAYOUT},,,,10,42,,,`,
      `${TWO_ODDS_UPS},,,,10,42,,,`,
      `${sample.line},"13,14,1/5,9/2/7/20",1 4,,10,,0.5 0.2 0.2 0.2 0.2 0.5,,`,
    ],
  );
  assert.equal(json("check", file).games, 1);
  assert.equal(json("survey", file).cards, 3);
});

test("two odds-ups are asked about one by one, and a missed one keeps the other in the record", async () => {
  const player = await playing(TWO_ODDS_UPS);
  const marked = () => player.page.$$eval("#board .marked", (all) => all.map(({ dataset }) => dataset.label));
  await player.land(9, 4, 3);
  assert.match(await player.text("#picking"), /1\/2, red, 9 cells/);
  assert.deepEqual(await marked(), ["2"]);
  await player.doubleTap("#raised-0");
  assert.match(await player.text("#picking"), /2\/2, blue, 7 cells/);
  assert.deepEqual(await marked(), ["5"]);
  await player.tap("raised-2");
  await player.land(16, 23, 5, 7, 24);
  await player.tap("record", "save", "tab-log");
  assert.deepEqual((await player.entries())[0].raised, [0, 2]);
  assert.match(readFileSync(await player.download("export"), "utf8"), /,\? 2,/);
});

test("a double tap on the last ball or on Restart loses nothing, and a finished game leads to the next card", async () => {
  const player = await playing(sample.line);
  const balls = async () => (await player.stored()).hand.value.balls;
  const placeOfUndo = () => player.page.locator("#take-back").boundingBox();
  const seven = BALLS.slice(0, 7);
  await player.land(...seven);
  const place = await placeOfUndo();
  for (const last of [3, 22, 25]) {
    await player.doubleTap(`#ball-${last}`);
    assert.deepEqual(await balls(), [...seven, last]);
    assert.deepEqual(await placeOfUndo(), place);
    assert.equal(await player.page.locator("dialog").count(), 0);
    await player.tap("take-back");
  }
  await player.doubleTap("#restart");
  assert.deepEqual(await balls(), []);
  await player.tap("undo-restart");
  assert.deepEqual(await balls(), seven);
  await player.land(20);
  await player.doubleTap("#next-card");
  await assertNextCard(player);
  assert.deepEqual(await player.entries(), []);
});

test("a full clear ends the game, and the wheel's numbers are never made up", async () => {
  const player = await playing(sample.line);
  await player.land(...CLEARING);
  assert.equal(await player.page.locator("[id^=ball-]").count(), 0);
  await player.tap("record");
  assert.equal((await player.page.inputValue("#entry-balls")).split(/\D/).join(), CLEARING.join());
  await player.tap("cancel", "add-rest", "take-back");
  assert.deepEqual((await player.stored()).hand.value.balls, CLEARING);
  await player.tap("add-rest");
  await player.land(25);
  await player.tap("record", "save");

  await player.paste(LAYOUT);
  await player.tap("tab-play");
  await player.hit(5, 7, 10, 2, 4, 9, 3);
  await player.tap("record", "save", "tab-log");
  assert.deepEqual((await player.entries())[0].balls.flat(), [...CLEARING, 25]);
  assert.equal(json("check", await player.download("export")).games, 2);
});

test("the screen is kept awake during a game, and again on resuming", async () => {
  const context = await phone(browser);
  await context.addInitScript(() => {
    window.locks = [];
    navigator.wakeLock.request = async () => {
      if (window.needsTap) throw new Error("not allowed");
      const lock = { isHeld: true, release: async () => (lock.isHeld = false) };
      window.locks.push(lock);
      return lock;
    };
  });
  const player = await playing(sample.line, context);
  const locksAre = (held) =>
    player.page.waitForFunction((held) => window.locks.map((lock) => lock.isHeld).join() === held, held);
  await locksAre("true");
  await player.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await locksAre("false,true");
  await player.page.evaluate(async () => {
    window.needsTap = true;
    document.dispatchEvent(new Event("visibilitychange"));
    window.needsTap = false;
  });
  await locksAre("false,false");
  await player.land(13);
  await locksAre("false,false,true");
  await player.tap("tab-log");
  await locksAre("false,false,false");
});

test("the game fits small and sideways screens, with its captions whole", async () => {
  const player = await playing(TWO_ODDS_UPS, await phone(browser, { locale: "ja-JP" }));
  await player.useWideFont();
  const assertFits = async (what) => {
    for (const [width, height] of [
      [390, 720],
      [360, 560],
      [320, 568],
      [667, 320],
      [720, 360],
    ]) {
      await player.page.setViewportSize({ width, height });
      const cut = await player.page.$$eval("main, #caption, #slots, #side, main button", (all) =>
        all
          .filter((part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1)
          .map((part) => part.id || part.tagName),
      );
      assert.deepEqual(cut, [], `${what} at ${width}×${height}`);
      if (what === "the keypad") continue;
      const [board, keys] = await Promise.all(
        ["#board .well", "#balls"].map((part) => player.page.locator(part).boundingBox()),
      );
      const choice = await player.page.locator("#caption").boundingBox();
      assert.ok(board.width >= 125 && choice.y + choice.height <= keys.y, `${board.width} at ${width}×${height}`);
    }
  };
  await player.land(9, 4, 3);
  await assertFits("the question");
  await player.tap("raised-1", "raised-2");
  await assertFits("three hits");
  await player.tap("result-only");
  await assertFits("the keypad");
});

test("on the smallest phone held sideways, the question can be read and each worth is within its key", async () => {
  for (const locale of ["en-US", "ja-JP"]) {
    const player = await playing(TWO_ODDS_UPS, await phone(browser, { locale, viewport: { width: 568, height: 320 } }));
    await player.useWideFont();
    await player.land(9, 4, 3);
    await player.worth();
    const size = await player.page.$eval("#picking span", (words) => parseFloat(getComputedStyle(words).fontSize));
    assert.ok(size >= 12, `${size} px`);
    const cut = () =>
      player.page.$$eval("main, #caption, #balls button", (all) =>
        all
          .filter((part) => part.scrollHeight > part.clientHeight || part.scrollWidth > part.clientWidth)
          .map((part) => part.id || part.tagName),
      );
    assert.deepEqual(await cut(), []);
    await player.paste(sample.line);
    await player.tap("tab-play");
    await player.land(...CLEARING.slice(0, -1));
    await player.page
      .locator("#balls small", { hasText: /\d\d\.\d\d/ })
      .first()
      .waitFor();
    assert.deepEqual(await cut(), []);
  }
});

test("an unanswered odds-up lapses with the next ball, and after a reload Undo takes back only a chest", async () => {
  const player = await playing(TWO_ODDS_UPS);
  await player.land(9, 4, 3);
  await player.tap("raised-1");
  await player.page.reload();
  await player.tap("take-back");
  assert.match(await player.text("#picking"), /1\/2/);
  await player.land(16);
  assert.match(await player.text("#caption"), /after 1 more/);
});
