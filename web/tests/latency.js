// Times a tap to its verdict or its new odds on 13-crystal cards: `node tests/latency.js`. docs/phone.md gives the result.
import { Player, cellsWith, phone } from "./player.js";
import { json, launch, run } from "./setup.js";

const THROTTLE = 4;
const browser = await launch();
const player = await Player.open(await phone(browser, { reducedMotion: "no-preference" }));
await player.session.send("Emulation.setCPUThrottlingRate", { rate: THROTTLE });
await player.page.evaluate(() => {
  window.times = [];
  // A cell is painted as the finger lands, so its verdict may show before the finger lifts, and then counts as 0.
  document.addEventListener("pointerdown", () => (window.times = []), true);
  document.addEventListener("pointerup", (event) => (window.tapped = event.timeStamp), true);
  const note = () => requestAnimationFrame(() => window.times.push(performance.now()));
  const isHeadline = ({ target }) => target.matches?.(".headline") || target.parentElement?.closest(".headline");
  const isVerdict = ({ target, type }) => type === "attributes" && target.matches("#card-worth[data-payout-rate]");
  new MutationObserver((changes) => (changes.some(isHeadline) || changes.some(isVerdict)) && note()).observe(
    document.body,
    {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ["data-payout-rate"],
    },
  );
});

/** The times from a tap to each frame that shows a new figure. */
async function timeTap(target) {
  // Not by Playwright's tap, whose own scripts would run on the slowed thread.
  const { x, y, width, height } = await target.boundingBox();
  await player.page.touchscreen.tap(x + width / 2, y + height / 2);
  await player.page.waitForTimeout(1500);
  return player.page.evaluate(() => window.times.map((time) => Math.max(0, time - window.tapped)));
}

function dealt(seed) {
  const rows = run("generate", "--crystals", 13, "--seed", seed).trim().split("\n");
  return rows
    .filter((row) => !row.startsWith("#"))
    .join("/")
    .replaceAll(" ", "");
}

const key = (id) => player.page.locator(`#${id}`);
const cell = ([row, column]) => player.page.locator("#grid button").nth(6 * row + column);
const times = {
  "Verdict on the counts": [],
  "Verdict on the colours": [],
  "Verdict on the numbers": [],
  "Worth and full clear": [],
  "Next-ball table": [],
};
for (const seed of [1, 2, 3, 4, 5]) {
  const card = json("show", dealt(seed));
  await player.tap("tab-card", "new-card", "crystals-13");
  times["Verdict on the counts"].push((await timeTap(key("colours-4")))[0]);

  // The last cell is painted again by itself, so that the last gesture is a tap.
  await player.paint(card);
  await player.tap("step-colours", "colour-0");
  await player.drag([[0, 0]]);
  await player.tap(`colour-${card.colours[0][0]}`);
  times["Verdict on the colours"].push((await timeTap(cell([0, 0])))[0]);

  for (let number = 1; number < 25; number++) await player.drag(cellsWith(card.numbers, number));
  times["Verdict on the numbers"].push((await timeTap(cell(cellsWith(card.numbers, 25)[0])))[0]);

  await player.tap("to-play");
  await player.worth();
  for (const ball of [3, 11, 19, 7, 23, 15, 1, 9]) {
    // The headline is drawn twice: as foretold, and again when the next-ball table comes.
    const drawn = await timeTap(key(`ball-${ball}`));
    times["Worth and full clear"].push(drawn.at(0));
    times["Next-ball table"].push(drawn.at(-1));
  }
}
for (const [name, own] of Object.entries(times)) {
  const sorted = own.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(0);
  console.log(`| ${name} | ${at(0.5)} ms | ${at(0.9)} ms | ${at(1)} ms |`);
}
await browser.close();
