// Times a tap to its new odds on 13-crystal cards: `node tests/latency.js`. docs/phone.md gives the result.
import { Player, phone } from "./player.js";
import { launch, run } from "./setup.js";

const THROTTLE = 4;
const browser = await launch();
const player = await Player.open(await phone(browser, { reducedMotion: "no-preference" }));
await player.session.send("Emulation.setCPUThrottlingRate", { rate: THROTTLE });
await player.page.evaluate(() => {
  let [tapped, asked, inWorker] = [0, 0, 0];
  window.times = [];
  document.addEventListener("pointerup", (event) => (tapped = event.timeStamp), true);
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    asked = performance.now();
    this.addEventListener("message", (event) => (inWorker = event.timeStamp - asked), { once: true });
    postMessage.call(this, message);
  };
  const shown = ([{ target }]) =>
    target.ariaBusy === "false" &&
    requestAnimationFrame(() => window.times.push([performance.now() - tapped, inWorker]));
  new MutationObserver(shown).observe(document.body, { subtree: true, attributeFilter: ["aria-busy"] });
});

const times = [];
for (const seed of [1, 2, 3, 4, 5]) {
  await player.paste(run("generate", "--crystals", 13, "--seed", seed));
  await player.tap("to-play");
  await player.worth();
  for (const ball of [3, 11, 19, 7, 23, 15, 1, 9]) {
    await player.land(ball);
    await player.page.waitForTimeout(1500);
    times.push(await player.page.evaluate(() => window.times.at(-1)));
  }
}
const summary = (all) =>
  `median ${all.sort((a, b) => a - b)[all.length / 2].toFixed(0)} ms, worst ${all.at(-1).toFixed(0)} ms`;
console.log(`As measured: ${summary(times.map(([whole]) => whole))}`);
// The throttle slows only the main thread.
console.log(
  `With the worker slowed alike: ${summary(times.map(([whole, worker]) => whole + (THROTTLE - 1) * worker))}`,
);
await browser.close();
