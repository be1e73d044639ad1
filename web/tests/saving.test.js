// A game is one value: whatever was tapped, undone or reloaded, the log gets what the screen showed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./players.js";
import { onDisk } from "./setup.js";

/** 9 and 4 each earn an odds-up in the first lotta. */
const CARD = "BRR9R23GG11/B3R16RR5GG/BGG10R7G18B/BPGRG21B/BP25G19RBB4/BPGBBB24/PP15B22RG17G/P1BBR14GG8/BB20R2R12R6R13";
const BALLS = [9, 4, 3, 16, 23, 5, 7, 24];
const ODDS_UPS = 2;
const BET = 10;

function seeded(seed) {
  return (count) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * count);
  };
}

const UNPLAYED = { balls: [], tapped: [], win: null, chests: null, corrected: null };

/** Plays on the page, and keeps its own account of what the player has entered. */
class Sitting {
  game = UNPLAYED;
  /** The game that Undo brings back after Restart. */
  restarted = [];

  constructor(player, random) {
    Object.assign(this, { player, page: player.page, random });
  }

  /** The shield has tests of its own, and waiting for it would make this one slow. */
  async press(...ids) {
    for (const id of ids) await this.page.dispatchEvent(`#${id}:enabled`, "click");
  }

  has(id) {
    return this.page.locator(`#${id}`).isVisible();
  }

  get isOver() {
    return this.game.balls.length === BALLS.length;
  }

  get raised() {
    const { tapped, corrected } = this.game;
    return corrected ?? (tapped.some(Boolean) ? [...tapped, 0].slice(0, ODDS_UPS) : null);
  }

  move(changes) {
    this.game = { ...this.game, ...changes, corrected: null };
  }

  async advance() {
    const { balls, tapped } = this.game;
    if (this.isOver) return;
    if (balls.length === 3 && tapped.length < ODDS_UPS) {
      const chest = this.random(7);
      await this.press(`raised-${chest}`);
      return this.move({ tapped: [...tapped, chest] });
    }
    await this.press(`ball-${BALLS[balls.length]}`);
    this.move({ balls: BALLS.slice(0, balls.length + 1) });
  }

  async playOn() {
    for (let taps = 1 + this.random(10); taps > 0; taps--) await this.advance();
  }

  async playOut() {
    while (!this.isOver) await this.advance();
  }

  async undo() {
    const { balls, tapped } = this.game;
    if (balls.length === 0 && this.restarted.length === 0) return;
    await this.press("take-back");
    if (balls.length === 0) this.game = this.restarted.pop();
    else if (balls.length === 3 && tapped.length > 0) this.move({ tapped: tapped.slice(0, -1) });
    else this.move({ balls: balls.slice(0, -1) });
  }

  async restart() {
    if (this.game.balls.length === 0) return;
    await this.press("restart");
    this.restarted.push(this.game);
    this.game = UNPLAYED;
  }

  async reload() {
    await this.page.waitForFunction(() => history.state !== "dialog");
    await this.page.reload();
    await this.press("tab-play");
    await this.page.waitForSelector("#balls, #to-board");
    if (await this.has("to-board")) await this.press("to-board");
    this.restarted = [];
  }

  async type() {
    const win = 1 + this.random(9);
    if (!this.isOver) {
      await this.press("result-only", "pad-win", `digit-${win}`, "to-board");
      this.game = { ...this.game, win };
      return;
    }
    await this.press("record");
    await this.page.fill("#entry-win", String(win));
    await this.press("won-none", `won-${1 + (win % 6)}`, "up-none", `up-${1 + (win % 5)}`, "cancel");
    this.game = { ...this.game, win, chests: [1 + (win % 6)], corrected: [1 + (win % 5)] };
  }

  /** Gives what the screen showed, which must be what was entered. */
  async save() {
    const { page, game, isOver } = this;
    const numbers = async (selector) => (await page.locator(selector).allInnerTexts()).join(" ").match(/\d+|\?/g);
    const listed = async (selector) => (await numbers(selector))?.map((word) => Number(word) || 0) ?? null;
    const balls = await listed("#slots span");
    assert.deepEqual(balls ?? [], game.balls);
    await this.press(isOver ? "record" : "result-only");
    const win = isOver ? await page.inputValue("#entry-win") : await page.innerText("#pad-win b");
    assert.equal(win, String(game.win ?? ""));
    if (!isOver) {
      await this.press(win ? "save" : "no-win");
      return { balls, raised: this.raised, chests: null, bet: BET, win: game.win ?? 0 };
    }
    const [chests, raised] = [await listed("fieldset:has(#won-1) output"), await listed("fieldset:has(#up-1) output")];
    assert.deepEqual([chests, raised], [game.chests, this.raised]);
    await this.press("save");
    return { balls, raised, chests, bet: BET, win: game.win };
  }
}

const MOVES = ["playOn", "playOn", "playOut", "type", "type", "undo", "undo", "restart", "reload"];
/** Each of these once went wrong. */
const KNOWN = [
  ["playOut", "undo"],
  ["playOut", "type", "reload"],
  ["playOut", "type", "restart", "playOut"],
  ["playOut", "type", "restart", "undo"],
  ["playOut", "type", "undo", "playOut"],
];

for (const isShared of [false, true]) {
  test(`the log gets what the screen showed, on ${isShared ? "a shared" : "the player's own"} card`, async () => {
    const random = seeded(Number(isShared));
    const drawn = Array.from({ length: 5 }, () => Array.from({ length: 8 }, () => MOVES[random(MOVES.length)]));
    const player = await open();
    for (const moves of [...KNOWN, ...drawn]) {
      const sitting = new Sitting(player, random);
      await player.page.waitForFunction(() => history.state !== "dialog");
      await player.page.evaluate(() => localStorage.clear());
      await player.store({ preferences: { version: 1, value: { rules: "{}", bet: BET } } });
      await player.page.goto(`${onDisk}#card=${CARD}`);
      await player.page.waitForSelector("#visiting");
      await sitting.press(...(isShared ? [] : ["keep"]), "tab-play");
      for (const move of moves) await sitting[move]();
      const shown = await sitting.save();
      const logged = (await player.entries()).map(({ card, balls, raised, chests, bet, win }) => {
        return { card, balls: balls?.flat() ?? null, raised, chests, bet, win };
      });
      assert.deepEqual(logged, [{ card: CARD, ...shown }], moves.join());
    }
  });
}
