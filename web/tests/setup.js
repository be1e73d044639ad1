// What the browser tests share. MAGICAL_MINE names the binary and CHROMIUM the browser, if they are not the usual ones.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const onDisk = pathToFileURL(join(root, "web/dist/index.html")).href;
const binary = process.env.MAGICAL_MINE ?? join(root, "target/debug/magical-mine");

export function launch(args = []) {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "no chromium on PATH; set CHROMIUM");
  return chromium.launch({ executablePath, args });
}

export function run(...args) {
  const { status, stdout, stderr } = spawnSync(binary, args.map(String), { cwd: root, encoding: "utf8" });
  // Status 1 is an answer too: a log that disagrees.
  assert.ok(status === 0 || status === 1, stderr);
  return stdout;
}

export function json(...args) {
  return JSON.parse(run(...args, "--json").split("\n")[0]);
}

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png" };

/** Serves a build of the page on this machine. Setting `folder` puts another build in its place. */
export async function serve({ redirects = false } = {}) {
  const site = { folder: join(root, "web/dist") };
  const server = createServer(({ url }, response) => {
    if (redirects && url === "/index.html") return response.writeHead(308, { location: "/" }).end();
    const file = join(site.folder, url.split("?")[0].replace(/\/$/, "/index.html"));
    if (!existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/json" });
    response.end(readFileSync(file));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return Object.assign(site, { address: `http://127.0.0.1:${server.address().port}/`, stop });
}
