// Entering a card in three steps, and the verdict after each.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cellsWith, phone } from "./player.js";
import { assertWorth, browser, open, sample } from "./players.js";
import { json } from "./setup.js";

const LAYOUT = "boards/layout.txt";
const layoutLine = json("show", LAYOUT).line;
const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);
const knownTo = (player) => player.page.getAttribute("#card-worth", "data-known");
const handOf = async (player) => (await player.stored()).hand.value;
const figuresIn = (text) => text.match(/[\d.]+/g).map(Number);

async function tapCells(player, numbers) {
  for (const number of numbers) await player.drag(cellsWith(sample.numbers, number));
}

test("a first opening offers the sample, and a later one does not", async () => {
  const player = await open();
  assert.match(await player.text("#welcome"), /Magical Mine[^]*made-up/);
  await player.tap("try-sample");
  const { chest_rates } = await assertWorth(player);
  assert.match(await player.text(".basis"), /Our model.*assumed.*made-up/);
  const shown = figuresIn(await player.text("#chest-rates"));
  assert.deepEqual(
    shown,
    chest_rates.map((rate) => Math.round(100 * rate)),
  );
  await player.tap("new-card", "crystals-9");
  assert.equal(await player.page.locator("#welcome").count(), 0);
});

test("two taps give a verdict, ranked from the nearer end, with a warning for a small bet", async () => {
  const player = await open(await phone(browser, { locale: "ja-JP" }));
  await player.count(13, 4);
  const { payout_rate } = await player.worth();
  const survey = json("survey", "--crystals", 13, "--cards", 40, "--seed", 2);
  assert.ok(Math.abs(payout_rate - survey.payout_rate) < 0.1, `${payout_rate}, not ${survey.payout_rate}`);
  assert.match(await player.text("#rank"), /悪いカード\s*カード中 下位約\d+%/);
  assert.match(await player.text("#card-worth strong"), new RegExp(`約${Math.round(100 * payout_rate)}枚`));
  assert.ok(await player.page.isEnabled("#to-play"));
  await player.tap("crystals-9");
  assert.match(await player.text("#rank"), /良いカード\s*カード中 上位約\d+%/);

  for (const [bet, warnings] of [
    [100, 0],
    [1, 1],
  ]) {
    await player.store({ preferences: { version: 1, value: { rules: "{}", bet } } });
    await player.worth();
    assert.equal(await player.page.locator("#rounding").count(), warnings);
  }
  await player.paste(sample.line);
  await player.worth();
  await player.page.waitForSelector("#rounding");
});

test("a layout has one average, inside its range, on both screens and until its last number", async () => {
  const player = await open();
  await player.paste(layoutLine);
  await tapCells(player, upTo(10));
  const { payout_rate } = await assertWorth(player, LAYOUT);
  await player.page.waitForSelector(".gauge .range");
  const [low, high] = figuresIn(await player.text("#usual"));
  assert.ok(low <= 100 * payout_rate && 100 * payout_rate <= high, `${low} to ${high}`);
  await player.tap("to-play");
  await assertWorth(player, LAYOUT);
});

test("a skipped number can be inserted, and a double tap shifts nothing", async () => {
  const player = await open();
  await player.paste(layoutLine);
  const allBut13 = upTo(25).filter((number) => number !== 13);
  await tapCells(player, [1, 2, 2, ...allBut13.slice(2), 13]);
  assert.match(await player.text("#hint"), /really 25\?/);
  await player.tap("number-13");
  await assertWorth(player, LAYOUT);
  await player.tap("shift");
  await assertWorth(player);
});

test("a cell can be tapped before its number, or after it", async () => {
  const player = await open();
  await player.paste(layoutLine);
  for (const number of [9, 23, 11]) {
    await tapCells(player, [number]);
    await player.tap(`number-${number}`);
  }
  await player.tap("number-20");
  await tapCells(player, [20]);
  const kept = sample.numbers.map((row) => row.map((number) => ([9, 23, 11, 20].includes(number) ? number : 0)));
  assert.deepEqual((await handOf(player)).numbers, kept);
});

test("a card with an unpainted cell is valued only if the player insists, or if it came so", async () => {
  const player = await open();
  const holed = "." + sample.line.slice(1);
  await player.paste(sample.line);
  await player.tap("step-colours", "colour-0");
  await player.drag([[0, 0]]);
  await player.tap("step-numbers");
  assert.match(await player.text("#hint"), /Cells to paint: 1/);
  assert.equal(await knownTo(player), null);
  assert.ok(await player.page.isDisabled("#to-play"));
  await player.tap("insist");
  await assertWorth(player, holed);

  const lacking = sample.line.replace("R9", "R");
  for (const card of [holed, "GGR/RRG/RRG/GGB", lacking]) {
    await player.paste(card);
    await assertWorth(player, card);
  }
  assert.match(await player.text(".basis mark"), /9/);
  await player.tap("to-play");
  await player.land(13);
  await assertWorth(player, lacking, "--drawn", 13);
});

test("a base colour is not valued, and can be painted over", async () => {
  const player = await open();
  await player.tap("step-colours");
  const across = (row) =>
    row % 2 === 0
      ? [
          [row, 0],
          [row, 5],
        ]
      : [
          [row, 5],
          [row, 0],
        ];
  await player.drag(upTo(9).flatMap((row) => across(row - 1)));
  assert.match(await player.text("#hint"), /Crystals: 1, colours: 1/);
  assert.equal(await knownTo(player), null);
  await player.paint(sample);
  await assertWorth(player, LAYOUT);
});

test("balls and picks go when their card changes, and undo brings them back", async () => {
  const player = await open();
  const game = { balls: [13, 14, 1, 5, 9, 3], raised: [2] };
  const gameIn = ({ balls, raised }) => ({ balls, raised });
  await player.store({ hand: { version: 1, value: { colours: sample.colours, numbers: sample.numbers, ...game } } });
  await player.tap("tab-card");
  await tapCells(player, [9]);
  assert.deepEqual(gameIn(await handOf(player)), game);
  await player.drag([[0, 0]]);
  assert.deepEqual(gameIn(await handOf(player)), { balls: [], raised: [] });
  await player.page.tap("#toast button");
  assert.deepEqual(gameIn(await handOf(player)), game);
  await player.tap("step-colours");
  await player.drag([
    [0, 0],
    [2, 0],
  ]);
  assert.deepEqual(gameIn(await handOf(player)), { balls: [], raised: [] });
  await player.tap("undo");
  assert.deepEqual(gameIn(await handOf(player)), game);
});

test("each step fits a small or a sideways phone, and a swipe leaves the numbers alone", async () => {
  const overflows = (boxes) =>
    boxes.filter((box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 1).length;
  const player = await open();
  await player.useWideFont();
  await player.paste(sample.line);
  for (const viewport of [
    { width: 360, height: 560 },
    { width: 320, height: 568 },
    { width: 640, height: 360 },
    { width: 720, height: 360 },
  ]) {
    await player.page.setViewportSize(viewport);
    for (const id of ["step-counts", "step-colours", "step-numbers", "language"]) {
      await player.tap(id);
      await player.worth();
      assert.equal(
        await player.page.$$eval("html, main, .screen, #card-worth, #hint, #chest-rates span", overflows),
        0,
        id,
      );
    }
    const { height } = await player.page.locator("#grid").boundingBox();
    assert.ok(height / 9 >= 30, `rows of ${height / 9} px`);
  }
  await player.drag([
    [1, 1],
    [4, 1],
  ]);
  await player.drag([
    [0, 0],
    [3, 0],
  ]);
  assert.deepEqual((await handOf(player)).numbers, sample.numbers);
});

test("the model for changed rules is worked out once", async () => {
  const player = await open();
  await player.count(9, 4);
  const usual = await player.worth();
  await player.store({ preferences: { version: 1, value: { rules: '{"chest_line":1}' } } });
  await player.page.waitForSelector("[data-payout-rate]", { timeout: 300_000 });
  const changed = await player.worth();
  assert.notEqual(changed.payout_rate, usual.payout_rate);
  await player.page.reload();
  await player.page.waitForSelector("nav");
  assert.equal(await player.page.getAttribute("#card-worth", "data-payout-rate"), String(changed.payout_rate));
});

test("a double tap on the last cell to be painted puts no number on it", async () => {
  const player = await open();
  const colours = sample.colours.map((cells, row) => cells.map((colour, column) => (row + column > 0 ? colour : 0)));
  const numbers = colours.map((cells) => cells.map(() => 0));
  await player.store({ hand: { version: 1, value: { colours, numbers, balls: [], raised: [] } } });
  await player.tap("colour-3");
  await player.doubleTap("#grid button >> nth=0");
  await assertWorth(player, LAYOUT);
  assert.deepEqual((await handOf(player)).numbers, numbers);
});

test("Why? outlines the best merges one at a time, as the command has them", async () => {
  const player = await open();
  await player.tap("try-sample");
  await assertWorth(player);
  await player.tap("why");
  const pictures = new Set();
  const { why, payout_rate: worth } = json("solve", "boards/sample.txt", "--why");
  const [all, , ...parts] = figuresIn((await player.text("#whole")).replace(/\.$/, ""));
  assert.deepEqual([all, parts[0] + parts[1] + parts[2]], Array(2).fill(Math.round(100 * worth)));
  for (const { crystals, payout_rate, example } of why.merges.slice(0, 3)) {
    const [, names, medals, draw] = (await player.text("#merge")).match(/^\w+ (.*) meet .* bring (\d+) .*: (\S+)$/);
    const letters = crystals.map((label) => String.fromCharCode(96 + label));
    assert.deepEqual([names.split(/, | and /), draw], [letters, example]);
    assert.ok(Math.abs(medals - 100 * payout_rate) < 1);
    pictures.add(await player.page.innerHTML("#reasons svg"));
    await player.tap("next-merge");
  }
  assert.equal(pictures.size, 3);
  await player.tap("close", "new-card");
  await player.count(13, 4);
  await player.worth();
  assert.equal(await player.page.locator("#why").count(), 0);
});
