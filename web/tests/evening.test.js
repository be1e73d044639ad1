// The evening at the head of the Log.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BALLS, open, sample } from "./players.js";
import { json } from "./setup.js";

const HEADER = "date,card,balls,chests,crystals,colours,bet,win";

async function openWith(...rows) {
  const player = await open();
  await player.tap("tab-log", "paste-log");
  await player.page.fill("#pasted-log", [HEADER, ...rows].join("\n"));
  await player.tap("import-pasted");
  await player.page.waitForSelector('#evening [aria-busy="false"]');
  return player;
}

test("an evening runs past midnight and counts games of every step, and an earlier one can be opened", async () => {
  const player = await openWith(
    `2026-12-20 20:00,${sample.line},,,,,1000,200`,
    "2026-12-25 23:50,,,,11,4,100,350",
    `2026-12-25 23:55,${sample.line.replace(/\d/g, "")},,,,,100,0`,
    `2026-12-26 00:05,${sample.line},,,,,100,20`,
    "2026-12-26 00:10,,,,20,4,100,0",
  );
  const { page } = player;
  assert.equal(await player.text("#net"), "−30");
  assert.match(await player.text("#evening-notes"), /counts alone: 1 game.*colours alone: 1 game.*Not valued.*1 game/);
  assert.match(await player.text("#interval"), /^\d+%–\d+%$/);
  assert.equal((await page.getAttribute("#course .net", "points")).split(" ").length, 5);
  assert.match(await player.text("#ordinary-luck"), /−30 in 4 games is within luck/);
  assert.match(await player.text("#cards-luck"), /\+70 in 3 games is within luck/);
  await page.waitForSelector(".card-worth b");
  const steps = await page.locator(".card-worth span").allInnerTexts();
  assert.deepEqual(steps, ["full card", "colours only", "counts only", "full card"]);
  assert.equal(await page.locator("#untested").count(), 1);
  assert.equal(await page.locator(".fault").count(), 0);

  await player.tap("earlier");
  await page.waitForSelector('#evening [aria-busy="false"]');
  const rate = json("solve").payout_rate;
  assert.equal(await player.text("#net"), "−800");
  assert.equal(await player.text("#evening-worth"), `+${Math.round(1000 * (rate - 1))}`);
  assert.equal(await player.text("#mean-rate"), `${Math.round(100 * rate)}%`);
  assert.equal(await page.locator("#evening .rough").count(), 0);
});

test("the command finds the same evenings and figures in the export", async () => {
  const player = await openWith(
    "2025/12/28 午後9:00,,,,,,100,30",
    "12/29 0:30,,,,,,100,",
    "12/29 20時5分,,,,,,50,0",
    "2025/12/29,,,,,,10,15",
    `2025/12/30 1:05:00 午後,${sample.line},13 14 1 5,,,,20,60`,
    "Christmas,,,,,,10,9",
  );
  const { evenings, open } = json("account", await player.download("export"));
  assert.deepEqual(
    evenings.map(({ net }) => net),
    [-70, 5, -50, 40, -1],
  );
  assert.deepEqual(open, { games: 1, bet: 100 });
  assert.equal(await player.page.locator("#evenings option").count(), evenings.length);
  for (const [place, net] of ["+40", "−50", "+5", "−70", "−1"].entries()) {
    await player.page.selectOption("#evenings", String(place));
    assert.equal(await player.text("#net"), net);
  }
});

test("bets and wins alone are drawn, and set beside the command's ordinary machine", async () => {
  const player = await openWith(...Array(20).fill("2026-12-25,,,,,,100,0"));
  const { ordinary } = json("account", await player.download("export"));
  const [worth, low] = [ordinary.worth, ordinary.low].map((won) => Math.round(2000 - won).toLocaleString("en"));
  assert.equal(await player.text("#evening-worth"), `−${worth}`);
  assert.ok((await player.text("#ordinary-luck")).includes(`below usual luck (9 times in 10: −${low} to`));
  assert.equal((await player.page.getAttribute("#course .net", "points")).split(" ").length, 21);
  const [label, band] = await Promise.all(
    ["text", ".luck"].map((part) => player.page.locator(`#course ${part}`).first().boundingBox()),
  );
  assert.ok(label.x + label.width <= band.x, "the labels stand clear of the chart");
});

test("more medals last longer, and a count that cannot be used is explained", async () => {
  const player = await openWith("2026-12-25 21:00,,,,12,4,100,0");
  const says = async (medals, words) => {
    await player.page.fill("#medals", medals);
    await player.page.locator("#lasting", { hasText: words }).waitFor();
    return player.text("#lasting");
  };
  const halfBy = async (medals) => Number(/gone within (\d+)/.exec(await says(medals, "Half the time"))[1]);
  const few = await halfBy("300");
  await says("lots", "lots");
  assert.ok((await halfBy("１０００枚")) > few);
  await says("50", "not enough");
});

test("what adopting would change is marked, and a log that the settings cannot read leaves the evening", async () => {
  const { chests_won } = json("replay", sample.line, BALLS.join());
  const rules = JSON.stringify({ chest_line: 5 });
  const row = (balls) => `2026-12-25 21:00,${sample.line},${balls.join(" ")},${chests_won.join(" ")},,,100,`;
  const player = await openWith(`${row(BALLS)}\n${row([...BALLS.slice(0, 6), 20, 7])}`);
  await player.store({ preferences: { version: 1, value: { rules } } });
  await player.tap("tab-log");
  await player.page.waitForSelector("#fitted");
  assert.deepEqual(await player.page.locator("#fitted del").allInnerTexts(), ["5 rows left"]);
  const offered = await player.text("#fitted ins");
  await player.tap("adopt", "tab-settings");
  assert.equal(await player.page.getAttribute("#set-chest_line", "aria-valuetext"), offered);

  await player.store({ preferences: { version: 1, value: { rules: JSON.stringify({ lottas: [2, 2] }) } } });
  await player.tap("tab-log");
  const refusal = await player.text("#conclusion .fault");
  assert.match(refusal, /Balls in each lotta/);
  assert.doesNotMatch(refusal, /[_{[]|--set/);
  await player.page.waitForSelector("#mean-rate:has-text('%')");
});
