// The phone page in Chromium, by touch, against the command line.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { cellsWith, phone } from "./player.js";
import { BALLS, assertClose, assertWorth, browser, open, sample, scratch } from "./players.js";
import { json, onDisk, run, serve } from "./setup.js";

test("the sample is entered in 45 gestures, and any cell can be mended", async () => {
  const player = await open();
  await player.paint(sample);
  await assertWorth(player, "boards/layout.txt");
  await player.number(sample);
  assert.ok(player.gestures <= 45, `${player.gestures} gestures`);
  await assertWorth(player);
  assert.match(await player.text(".basis"), /assumed/);
  await player.page.waitForSelector("#rank >> text=/top \\d/");

  await player.drag(cellsWith(sample.numbers, 9));
  await player.tap("remove-number");
  assert.equal(await player.page.getAttribute("#number-9", "class"), "missing");
  await player.drag([[0, 0]]);
  await assertWorth(player, sample.line.replace("BRR9", "B9RR"));
  await player.tap("step-colours", "colour-2");
  await player.drag([[0, 1]]);
  await assertWorth(player, sample.line.replace("BRR9", "B9GR"));
  await player.tap("undo", "undo", "undo");
  await assertWorth(player);
});

test("after every ball, the figures are those of the command line", async () => {
  let state = 1;
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  const player = await open();
  for (const seed of [1, 2, 3, 4]) {
    const file = join(scratch, `${seed}.txt`);
    writeFileSync(file, run("generate", "--seed", seed));
    await player.paste(readFileSync(file, "utf8"));
    await player.tap("to-play");
    const [wheel, drawn] = [Array.from({ length: 25 }, (_, index) => index + 1), []];
    while (drawn.length < 8) {
      const { next } = await assertWorth(player, file, ...(drawn.length ? ["--drawn", drawn.join()] : ["--next"]));
      const keys = await player.page.$$eval("#balls [id^=ball-]", (keys) => keys.map((key) => key.dataset.payoutRate));
      assert.equal(next.length, wheel.length);
      next.forEach(({ number, payout_rate }) => assertClose(Number(keys[number - 1]), payout_rate, `ball ${number}`));
      drawn.push(...wheel.splice(below(wheel.length), 1));
      await player.land(drawn.at(-1));
    }
    await assertWorth(player, file, "--drawn", drawn.join());
    await player.tap("take-back");
    await assertWorth(player, file, "--drawn", drawn.slice(0, -1).join());
  }
});

test("a tap shows at once the figures that the engine then gives", async () => {
  const player = await open();
  await player.paste(sample.line);
  await player.tap("to-play");
  for (const ball of BALLS) {
    await player.worth();
    const atOnce = await player.page.$eval(`#ball-${ball}`, async (key) => {
      key.click();
      // The page is drawn in a microtask, which is before any worker can answer.
      await Promise.resolve();
      return document.querySelector(".headline dl").innerText;
    });
    await player.worth();
    assert.equal(atOnce, await player.text(".headline dl"));
  }
});

test("a raised chest and a changed setting move the odds as on the command line", async () => {
  const player = await open();
  await player.paste(sample.line);
  await player.tap("to-play");
  await player.land(13, 14, 1, 5, 9, 3);
  await player.tap("raised-2");
  await assertWorth(player, "--drawn", "13,14,1,5,9,3", "--odds-up", "2");
  await player.tap("restart", "tab-settings");
  await player.tap("set-falling-groups");
  await player.tap("tab-card");
  await assertWorth(player, "--set", "falling=groups");
  await player.tap("tab-settings", "reset", "tab-card");
  await assertWorth(player);
});

test("the log holds only what was tapped, passes through check, and comes back by import", async () => {
  const player = await open();
  await player.paste(sample.line);
  await player.tap("to-play");
  await player.land(...BALLS);
  await player.tap("record");
  assert.equal(await player.page.locator("dialog [aria-pressed=true]").count(), 0);
  assert.equal(await player.page.inputValue("#entry-win"), "");
  await player.tap("won-1", "won-4", "save");
  await player.log(sample.line, [13, 14, 1, 5, 9, 2, 20, 7], [6]);
  await player.tap("tab-log");
  await player.page.waitForSelector(".game mark");
  const file = await player.download("export");
  const checked = json("check", file);
  assert.deepEqual([checked.games, checked.best[0].missed], [2, [3]]);

  const other = await open();
  await other.tap("tab-log");
  for (const added of [2, 0]) {
    await other.page.setInputFiles("#log-file", file);
    await other.page.waitForSelector(`text=Games added: ${added}.`);
  }
  assert.equal(readFileSync(await other.download("export"), "utf8"), readFileSync(file, "utf8"));
  await other.page.tap(".game");
  await other.tap("won-6", "won-1", "won-4", "save");
  assert.deepEqual(json("check", await other.download("export")).best[0].missed, []);
  await other.page.tap(".game");
  await other.tap("delete");
  assert.equal(await other.text("#count"), "Log: 1 game");
  await other.tap("restore");
  assert.equal(await other.text("#count"), "Log: 2 games");
});

test("the best reading can be adopted once two games call for it", async () => {
  const [player, balls] = [await open(), [13, 14, 1, 5, 9, 2, 7, 19]];
  const { chests_won } = json("replay", sample.line, balls.join(), "--set", "chest_line=0");
  await player.log(sample.line, balls, chests_won);
  await player.tap("tab-log");
  await player.page.waitForSelector("#conclusion:has-text('Look at one game again')");
  assert.equal(await player.page.locator("#adopt").count(), 0);
  await player.log(sample.line, [...balls.slice(0, 6), 19, 7], chests_won);
  await player.tap("tab-log", "adopt", "tab-settings");
  const line = await player.page.getAttribute("#set-chest_line", "aria-valuenow");
  assert.notEqual(line, "2");
  assert.deepEqual(json("replay", sample.line, balls.join(), "--set", `chest_line=${line}`).chests_won, chests_won);
});

test("a reload, a closed tab and a second tab lose nothing", async () => {
  const [site, context] = [await serve(), await phone(browser)];
  after(site.stop);
  const [first, second] = [await open(context, site.address), await open(context, site.address)];
  await first.log(sample.line, BALLS, [1, 4]);
  await second.log(sample.line, BALLS.toReversed(), []);
  await first.paste(sample.line);
  await first.tap("to-play");
  await first.land(13, 14);
  await first.page.reload();
  await assertWorth(first, "--drawn", "13,14");
  await Promise.all([first.page.close(), second.page.close()]);
  const third = await open(context, site.address);
  await assertWorth(third, "--drawn", "13,14");
  await third.tap("tab-log");
  assert.equal(await third.text("#count"), "Log: 2 games");
});

test("what version 1 stored opens whole, and what is newer is left alone", async () => {
  const stored = JSON.parse(readFileSync(new URL("stored-1.json", import.meta.url), "utf8"));
  const [newer, player] = [["magical-mine:game:9", '{"version":99,"value":"?"}'], await open()];
  const items = [...Object.entries(stored).map(([key, value]) => [key, JSON.stringify(value)]), newer];
  await player.page.evaluate((items) => items.forEach((item) => localStorage.setItem(...item)), items);
  await player.page.reload();
  await assertWorth(player, "--drawn", "13,14,1,5,9,3", "--odds-up", "2", "--set", "odds_up_mode=flat");
  assert.match(await player.text(".headline"), /BET10で/);
  await player.tap("tab-log");
  await player.page.waitForSelector("#unreadable");
  const exported = readFileSync(await player.download("export"), "utf8");
  const [, , { value: game }] = Object.values(stored);
  Object.values(game).forEach((cell) => assert.ok(exported.includes(cell), cell));
  assert.equal(await player.page.evaluate((key) => localStorage.getItem(key), newer[0]), newer[1]);
});

test("the games that version 2 stored open whole", async () => {
  const stored = JSON.parse(readFileSync(new URL("stored-2.json", import.meta.url), "utf8"));
  const player = await open();
  await player.store(
    Object.fromEntries(Object.entries(stored).map(([key, item]) => [key.replace("magical-mine:", ""), item])),
  );
  await player.tap("tab-log");
  const rows = readFileSync(await player.download("export"), "utf8").split(/\r?\n/);
  for (const { value } of Object.values(stored)) {
    const { balls, ...others } = value.entry;
    const row = rows.find((row) => row.startsWith(others.date));
    const cells = [balls?.join("/"), ...Object.values(others)].filter((cell) => cell !== null && cell !== undefined);
    for (const cell of cells) assert.ok(row.includes([cell].flat().join(" ")), `${cell} in ${row}`);
  }
});

test("when storage is refused, the page says so and the log can still be exported", async () => {
  const context = await phone(browser);
  await context.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  const player = await open(context);
  await player.log(sample.line, BALLS, [1, 4]);
  assert.match(await player.text("#refused"), /Storage is full or refused/);
  assert.equal(json("check", await player.download("rescue")).games, 1);
});

test("a link opens its position and leaves the reader's own alone; a bad one is explained as text", async () => {
  const [player, own] = [await open(), json("show", "boards/chance.txt").line];
  await player.paste(own);
  await player.page.goto(`${onDisk}#card=${sample.line}&drawn=13,14`);
  await player.page.waitForSelector("#visiting");
  await assertWorth(player, "--drawn", "13,14");
  await player.land(1);
  await player.tap("share-game");
  assert.match(
    await player.page.inputValue("#link"),
    RegExp(`^index.html#sum=\\w{8}&card=${sample.line}&drawn=13,14,1$`),
  );
  await player.page.keyboard.press("Escape");
  await player.tap("leave");
  await assertWorth(player, own);

  const markup = "<img/src=x/onerror=alert(1)>";
  for (const [link, cause] of [
    [`card=${sample.line}&drawn=13,13`, "13"],
    [`card=${sample.line}&drawn=26`, "26"],
    [`card=${sample.line}&drawn=${markup}`, "<img"],
    ["drawn=1", "cut short"],
  ]) {
    await player.page.goto(`${onDisk}#${link}`);
    await player.page.waitForSelector(`#bad-link:has-text("${cause}")`);
  }
  await assertWorth(player, own);
});

for (const [locale, lang] of [
  ["en-GB", "en"],
  ["ja-JP", "ja"],
]) {
  test(`the card and the game fit one screen: ${lang}`, async () => {
    for (const viewport of [
      { width: 390, height: 720 },
      { width: 360, height: 640 },
    ]) {
      const player = await open(await phone(browser, { locale, viewport }));
      const overflows = (boxes) =>
        boxes.filter((box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight).length;
      assert.equal(await player.page.getAttribute("html", "lang"), lang);
      await player.paste(sample.line);
      await player.worth();
      assert.equal(await player.page.$$eval("html, main, .screen", overflows), 0);
      await player.tap("to-play");
      await player.land(13, 14, 1, 5, 9, 3);
      await player.worth();
      assert.equal(await player.page.$$eval("html, main, .screen", overflows), 0);
      await player.tap("language");
      assert.notEqual(await player.page.getAttribute("html", "lang"), lang);
    }
  });
}

test("a chest tapped after a second odds-up is not taken for the first", async () => {
  const [player, card] = [await open(), json("show", "boards/chance.txt").line];
  const balls = [5, 19, 3, 9, 4, 16, 15];
  await player.paste(card);
  await player.tap("to-play");
  await player.land(...balls);
  await player.tap("raised-3", "share-game");
  assert.match(await player.page.inputValue("#link"), /&raised=0,3$/);
});

test("a figure that is simulated is marked, and is near the exact one", async () => {
  const [player, weights] = [await open(), Array.from({ length: 25 }, (_, index) => 1 + (index % 5) / 10)];
  await player.store({ preferences: { version: 1, value: { rules: JSON.stringify({ pocket_weights: weights }) } } });
  await player.paste(sample.line);
  await player.tap("to-play");
  const { payout_rate } = await player.worth();
  assert.match(await player.text(".headline dl"), /≈/);
  const weighted = ["--set", `pocket_weights=${weights}`];
  assert.ok(Math.abs(payout_rate / json("solve", ...weighted).payout_rate - 1) < 0.05);
  await player.land(13, 14, 1);
  await assertWorth(player, "--drawn", "13,14,1", ...weighted);
  assert.doesNotMatch(await player.text(".headline dl"), /≈/);
});

test("Details holds the report on the card, and then on the game", async () => {
  const player = await open();
  const says = (...args) => {
    const rate = json("solve", ...args).payout_rate;
    const figure = args.length === 0 ? `${(100 * rate).toFixed(2)}%` : `${rate.toFixed(2)}×`;
    return player.page.waitForSelector(`dialog >> text=${figure}`);
  };
  await player.paste(sample.line);
  await player.tap("card-details");
  await says();
  await player.page.keyboard.press("Escape");
  await player.tap("to-play");
  await player.land(13, 14, 1);
  await player.tap("game-details");
  await says("--drawn", "13,14,1");
});

test("the wheel panel finds an uneven wheel, and its weights can be adopted", async () => {
  const [player, file] = [await open(), join(scratch, "uneven.csv")];
  const others = (game) => [0, 1, 2, 3, 4, 5].map((place) => 3 + ((game + place * (1 + (game % 7))) % 23));
  const rows = Array.from({ length: 60 }, (_, game) => `${sample.line},1 2 ${others(game).join(" ")},10,0\n`);
  writeFileSync(file, "card,balls,bet,win\n" + rows.join(""));
  await player.tap("tab-log");
  await player.page.setInputFiles("#log-file", file);
  await player.page.tap("#wheel > summary");
  await player.tap("adopt-weights");
  const saved = join(scratch, "weights.json");
  run("wheel", file, "--save-rules", saved);
  const { rules } = (await player.stored()).preferences.value;
  assert.deepEqual(JSON.parse(rules).pocket_weights, JSON.parse(readFileSync(saved, "utf8")).pocket_weights);
  assert.ok(JSON.parse(rules).pocket_weights[0] > 2 * JSON.parse(rules).pocket_weights[2]);
});
