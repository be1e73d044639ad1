// The served page: its offline copy, and its updates.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { phone } from "./player.js";
import { BALLS, assertWorth, browser, open, sample, scratch } from "./players.js";
import { root, serve } from "./setup.js";

/** Builds the page from a copy of its source with another title. */
function anotherBuild(title) {
  const web = join(scratch, "web");
  for (const copied of ["src", "public", "tsconfig.json"])
    cpSync(join(root, "web", copied), join(web, copied), { recursive: true });
  for (const shared of ["src", "web/target", "web/node_modules"])
    symlinkSync(join(root, shared), join(scratch, shared));
  const main = join(web, "src/main.tsx");
  writeFileSync(main, readFileSync(main, "utf8").replace("Magical Mine odds", title));
  execFileSync(process.execPath, [join(root, "web/bundle.js")], { cwd: web });
  return join(web, "dist");
}

async function installed(running, options) {
  const [site, context] = [await serve(options), await phone(browser)];
  running.after(site.stop);
  const player = await open(context, site.address);
  await player.page.waitForFunction(() => navigator.serviceWorker.controller);
  const goOffline = async () => {
    site.stop();
    await context.setOffline(true);
    await player.page.reload();
    await player.page.waitForSelector("nav");
  };
  const resume = () => player.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  return { site, player, goOffline, resume };
}

test("a resumed page finds a new build, which keeps the log and works offline", async (running) => {
  const { site, player, goOffline, resume } = await installed(running);
  assert.deepEqual((await player.session.send("Page.getAppManifest")).errors, []);
  await player.log(sample.line, BALLS, [1, 4]);
  site.folder = anotherBuild("The next build");
  await resume();
  await player.page.waitForSelector("#new-version");
  await goOffline();
  assert.equal(await player.page.title(), "The next build");
  assert.equal(await player.page.evaluate(async () => (await caches.keys()).length), 1);
  await player.paste(sample.line);
  await assertWorth(player);
  await player.tap("tab-log");
  assert.equal(await player.page.locator(".game").count(), 1);
});

test("the offline copy is made again after the caches are cleared", async (running) => {
  const { player, goOffline, resume } = await installed(running);
  await player.page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await resume();
  await player.page.evaluate(async () => {
    for (let tries = 0; tries < 400 && !(await caches.match("index.html")); tries++)
      await new Promise((go) => setTimeout(go, 50));
  });
  await goOffline();
  await player.paste(sample.line);
  await assertWorth(player);
});

test("a shared link asks LINE for the phone's own browser, and opens offline", async (running) => {
  const { site, player, goOffline } = await installed(running);
  await player.paste(sample.line);
  await player.tap("share");
  const link = await player.page.inputValue("#link");
  assert.equal(link.replace(/sum=\w+&/, ""), `${site.address}?openExternalBrowser=1#card=${sample.line}`);
  await goOffline();
  await player.page.goto(link);
  await player.page.waitForSelector("#visiting");
  await assertWorth(player);
});

test("the page opens again on a host that redirects /index.html", async (running) => {
  const { player, goOffline } = await installed(running, { redirects: true });
  await goOffline();
  await player.paste(sample.line);
  await assertWorth(player);
});
