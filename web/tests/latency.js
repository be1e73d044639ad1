// Times a tap to its new odds on 13-crystal cards: `node tests/latency.js`. docs/phone.md gives the result.
import { Player, phone } from "./player.js";
import { launch, run } from "./setup.js";

const THROTTLE = 4;
const browser = await launch();
const player = await Player.open(await phone(browser, { reducedMotion: "no-preference" }));
await player.session.send("Emulation.setCPUThrottlingRate", { rate: THROTTLE });
await player.page.evaluate(() => {
  let tapped = 0;
  window.times = [];
  document.addEventListener("pointerup", (event) => ([tapped, window.times] = [event.timeStamp, []]), true);
  const note = () => requestAnimationFrame(() => window.times.push(performance.now() - tapped));
  const isHeadline = ({ target }) => target.matches?.(".headline dl");
  new MutationObserver((changes) => changes.some(isHeadline) && note()).observe(document.body, {
    subtree: true,
    childList: true,
  });
});

const times = [];
for (const seed of [1, 2, 3, 4, 5]) {
  await player.paste(run("generate", "--crystals", 13, "--seed", seed));
  await player.tap("to-play");
  await player.worth();
  for (const ball of [3, 11, 19, 7, 23, 15, 1, 9]) {
    // Not by Playwright's tap, whose own scripts would run on the slowed thread.
    const { x, y } = await player.page.locator(`#ball-${ball}`).boundingBox();
    await player.page.touchscreen.tap(x + 10, y + 10);
    await player.page.waitForTimeout(1500);
    times.push(await player.page.evaluate(() => window.times));
  }
}
// The headline is drawn twice: as foretold, and again when the next-ball table comes.
for (const [name, place] of Object.entries({ "Worth and full clear": 0, "Next-ball table": -1 })) {
  const sorted = times.map((own) => own.at(place)).sort((a, b) => a - b);
  const at = (share) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(0);
  console.log(`| ${name} | ${at(0.5)} ms | ${at(0.9)} ms | ${at(1)} ms |`);
}
await browser.close();
