// The pages of --html, in a real browser.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { json, launch } from "./setup.js";

const browser = await launch();
const scratch = mkdtempSync(join(tmpdir(), "magical-mine-"));
let pages = 0;

after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** Runs a command with --html and --json, and opens its page. `faults` gathers what must never happen. */
async function open(args, width = 1100, options = {}) {
  const file = join(scratch, `${pages++}.html`);
  const answer = json(...args, "--html", file);
  const page = await browser.newPage({ viewport: { width, height: 800 }, reducedMotion: "reduce", ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("dialog", (dialog) => faults.push("a dialog") && dialog.dismiss());
  page.on("request", (request) => request.url().startsWith("file:") || faults.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  return { page, faults, json: answer };
}

/** The board as it is laid out on the screen, not as the page's data has it. */
function onScreen(page, { length: height, 0: { length: width } }) {
  return page.evaluate(
    ([width, height]) => {
      const well = document.querySelector(".well").getBoundingClientRect();
      const side = well.width / width;
      const grid = () => Array.from({ length: height }, () => Array(width).fill(0));
      const seen = { colours: grid(), numbers: grid(), crystals: grid() };
      for (const cell of document.querySelectorAll(".cell")) {
        const crystal = cell.closest(".crystal");
        if (getComputedStyle(crystal).opacity === "0") continue;
        const box = cell.querySelector("rect").getBoundingClientRect();
        const [row, column] = [box.top - well.top, box.left - well.left].map((offset) => Math.round(offset / side));
        seen.colours[row][column] = Number(crystal.dataset.colour);
        seen.numbers[row][column] = Number(cell.querySelector(".number")?.textContent ?? 0);
        seen.crystals[row][column] = Number(crystal.dataset.label);
      }
      const chests = [...document.querySelectorAll(".chest")];
      const starred = (chest) => getComputedStyle(chest.querySelector(".star")).display !== "none";
      return {
        ...seen,
        ...document.querySelector(".player").dataset,
        won: chests.flatMap((chest, column) => (starred(chest) ? [column + 1] : [])),
        chestRows: chests.map((chest) => Math.round((chest.getBoundingClientRect().bottom - well.top) / side)),
        flashing: [...document.querySelectorAll(".hit")].map((crystal) => Number(crystal.dataset.label)),
      };
    },
    [width, height],
  );
}

for (const args of [
  ["boards/sample.txt", "13,14,1/5,9/2/7/20"],
  ["boards/chance.txt", "7,17,14/16,12/23/21/1"],
  ["boards/order.txt", "4/12", "--set", "falling=groups"],
  ["tests/cases/cards/floating.txt", "17/1"],
]) {
  test(`the player shows what replay --json gives: ${args.join(" ")}`, async () => {
    const { page, faults, json } = await open(["replay", ...args]);
    const look = () => onScreen(page, json.lottas[0].colours);
    const frames = [await look()];
    while (await page.isEnabled(".next")) {
      await (frames.length % 2 ? page.click(".next") : page.keyboard.press("ArrowRight"));
      frames.push(await look());
    }

    let before = frames[0].crystals.flat();
    json.lottas.forEach((lotta, index) => {
      const phase = (name) => frames.filter((frame) => frame.lotta === String(index + 1) && frame.phase === name);
      const crystalsOf = (steps) => steps.map((step) => step.crystals);
      assert.deepEqual(crystalsOf(phase("fall")), crystalsOf(lotta.falls));
      const [{ colours, numbers, crystals, won, chestRows }] = phase("rest");
      assert.deepEqual(
        [colours, numbers, crystals, won],
        [lotta.colours, lotta.numbers, lotta.crystals, lotta.chests_won],
      );
      const tops = colours[0].map((_, column) => [...colours.map((row) => row[column]), 1].findIndex(Boolean));
      assert.deepEqual(chestRows.map(Math.abs), tops);
      const gone = new Set(before.filter((label) => label && !crystals.flat().includes(label)));
      assert.deepEqual(new Set(phase("hit").flatMap((frame) => frame.flashing)), gone);
      before = crystals.flat();
    });

    for (const frame of frames.reverse().slice(1)) {
      await page.keyboard.press("ArrowLeft");
      assert.deepEqual(await look(), frame);
    }
    assert.deepEqual(faults, []);
  });
}

test("play runs to the end and stops", async () => {
  const { page } = await open(["replay", "boards/order.txt", "12", "--lang", "en"]);
  await page.click(".play");
  assert.equal(await page.textContent(".play"), "Pause");
  await page.waitForSelector(".next:disabled");
  assert.equal(await page.textContent(".play"), "Play");
});

test("the slider and Back reach the frames that Next does", async () => {
  const { page, json } = await open(["replay", "boards/sample.txt", "13,14,1/5,9"]);
  const look = () => onScreen(page, json.lottas[0].colours);
  await page.click(".next", { clickCount: 3 });
  const third = await look();
  await page.fill("input[type=range]", "4");
  assert.notDeepEqual(await look(), third);
  await page.click(".back");
  assert.deepEqual(await look(), third);
});

test("without scripts, a replay says so and shows its board", async () => {
  const { page } = await open(["replay", "boards/sample.txt", "13,14,1/5,9", "--lang", "en"], 390, {
    javaScriptEnabled: false,
  });
  assert.ok(await page.isDisabled(".next"));
  assert.ok(await page.isVisible(".player svg"));
  assert.match(await page.innerText(".player"), /Scripts are off/);
});

test("every chart and board is saved as a PNG that holds its drawing", async () => {
  for (const [args, count] of [
    [["simulate", "--games", "1000"], 4],
    [["replay", "boards/sample.txt", "13,14,1"], 1],
  ]) {
    const { page, faults } = await open(args);
    const buttons = await page.locator(".save").all();
    assert.equal(buttons.length, await page.locator("svg").count());
    assert.ok(buttons.length >= count);
    for (const button of buttons) {
      const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
      assert.match(download.suggestedFilename(), /\.png$/);
      const colouredShare = await page.evaluate(
        async (base64) => {
          const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
          await image.decode();
          const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
          pen.drawImage(image, 0, 0);
          const { data } = pen.getImageData(0, 0, image.width, image.height);
          return data.filter((red, at) => at % 4 === 0 && Math.abs(red - data[at + 2]) > 60).length / (data.length / 4);
        },
        readFileSync(await download.path(), "base64"),
      );
      assert.ok(colouredShare > 0.001, download.suggestedFilename());
    }
    assert.deepEqual(faults, []);
  }
});

test("a card's name is shown as text", async () => {
  const name = "<script>alert(1)</script>";
  const card = join(scratch, "named.json");
  writeFileSync(card, JSON.stringify({ name, colours: [[1, 2]] }));
  for (const args of [
    ["solve", card],
    ["replay", card, "1"],
  ]) {
    const { page, faults } = await open(args);
    assert.equal(await page.innerText("h1"), name);
    assert.deepEqual(faults, []);
  }
});

for (const lang of ["en", "ja"]) {
  test(`every page fits a phone and asks for nothing: ${lang}`, async () => {
    const longName = join(scratch, "2026-12-25_machine_3_card_from_the_left_seat_in_the_evening.txt");
    writeFileSync(longName, json("show").line);
    for (const args of [
      ["solve"],
      ["solve", longName, "boards/chance.txt"],
      ["survey", "boards/lists/made-up.txt"],
      ["solve", "--drawn", "13,14,1/5,9"],
      ["solve", "--stats", "--next", "--what-if", "--bet", "10", "--vary", "chest_line=1"],
      ["solve", "boards"],
      ["check", "boards/logs/made-up.csv"],
      ["wheel", "boards/logs/made-up.csv"],
      ["tune", "--cards", "3", "--target", "90%"],
      ["survey", "--cards", "30", "--what-if", "--stats", "--rank", "boards/sample.txt"],
      ["simulate", "--games", "1000"],
      ["replay", "boards/sample.txt", "13,14,1"],
      ["survey", "--cards", "30"],
      ["bankroll", "--cards", "3", "--games", "50"],
    ]) {
      const { page, faults } = await open([...args, "--lang", lang], 360);
      assert.equal(await page.getAttribute("html", "lang"), lang);
      const overflows = (boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.innerText);
      assert.deepEqual(await page.$$eval("html, .scroll", overflows), []);
      assert.doesNotMatch(await page.innerText("body"), /`/);
      assert.deepEqual(faults, []);
      await page.close();
    }
  });
}
