// The main path in WebKit, the engine of every browser on an iPhone, through its own WebDriver.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { json, serve } from "./setup.js";

/** Tries until `attempt` gives something. */
async function eventually(attempt, triesLeft = 300) {
  try {
    return (await attempt()) || assert.fail(`never came true: ${attempt}`);
  } catch (error) {
    if (triesLeft === 0) throw error;
    return pause(100).then(() => eventually(attempt, triesLeft - 1));
  }
}

/** A port that was free a moment ago. */
async function freePort() {
  const site = await serve();
  site.stop();
  return new URL(site.address).port;
}

async function startWebKit() {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  const send = async (path, body, method = "POST") => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    return response.ok ? value : assert.fail(`${path}: ${JSON.stringify(value)}`);
  };
  const session = eventually(() => send("session", { capabilities: {} })).then(
    ({ sessionId }) => `session/${sessionId}`,
  );
  after(() => session.then((path) => send(path, undefined, "DELETE")).finally(() => driver.kill()));
  return async (path, body = {}) => send(`${await session}/${path}`, body);
}

test("in WebKit, a card is opened, played, logged and kept", async () => {
  const [site, send] = [await serve(), await startWebKit()];
  after(site.stop);
  const read = (expression) => send("execute/sync", { script: `return ${expression}`, args: [] });
  const click = async (...ids) => {
    for (const id of ids) {
      // For a moment after a tap that changes the screen, the page takes no second one on the same spot.
      await eventually(() => read(`!document.querySelector(".shield")`));
      const element = await eventually(() => send("element", { using: "css selector", value: `#${id}` }));
      await send(`element/${Object.values(element)[0]}/click`);
    }
  };
  const assertWorth = async (...args) => {
    const seen = await eventually(() =>
      read(`document.querySelector("[aria-busy=false][data-payout-rate]").dataset.payoutRate`),
    );
    assert.ok(Math.abs(seen - json("solve", ...args).payout_rate) < 1e-12, seen);
  };

  await send("url", { url: site.address });
  await click("open", "sample");
  await assertWorth();
  await click("to-play", "ball-13", "ball-14");
  await send("refresh");
  await assertWorth("--drawn", "13,14");
  await click(...[1, 5, 9, 2, 7, 20].map((ball) => `ball-${ball}`), "record", "won-1", "won-4", "save", "tab-log");
  await eventually(async () =>
    /explain 1 game|1ゲームが/.test(await read(`document.querySelector("#conclusion").innerText`)),
  );
});
