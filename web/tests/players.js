// One browser for a file of tests. After each test its phones are put away, and none may have met a fault.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { Player, phone } from "./player.js";
import { json, launch } from "./setup.js";

export const browser = await launch();
export const scratch = mkdtempSync(join(tmpdir(), "magical-mine-"));
export const sample = json("show");
export const BALLS = [13, 14, 1, 5, 9, 2, 7, 20];
const players = [];

export async function open(context, address) {
  players.push(await Player.open(context ?? (await phone(browser)), address));
  return players.at(-1);
}

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(
    players.splice(0).flatMap((player) => player.faults),
    [],
  );
});

after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

export function assertClose(seen, wanted, what) {
  assert.ok(Math.abs(seen - wanted) <= 1e-12 * Math.max(1, wanted), `${what}: ${seen}, not ${wanted}`);
}

export async function assertWorth(player, ...args) {
  const [seen, wanted] = [await player.worth(), json("solve", ...args)];
  for (const key of Object.keys(seen)) assertClose(seen[key], wanted[key], `${key} of ${args.join(" ")}`);
  return wanted;
}
