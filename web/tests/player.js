// A player with a phone: taps and drags on the page, in Chromium.
import { onDisk } from "./setup.js";

export function phone(browser, options = {}) {
  const viewport = { width: 390, height: 720 };
  const usual = { viewport, hasTouch: true, isMobile: true, locale: "en-US", reducedMotion: "reduce" };
  return browser.newContext({ ...usual, ...options });
}

export class Player {
  gestures = 0;
  /** What must never happen. */
  faults = [];

  static async open(context, address = onDisk) {
    const player = Object.assign(new Player(), { page: await context.newPage() });
    const { page, faults } = player;
    const isOwn = (url) => /^(blob|data):/.test(url) || url.startsWith(new URL(".", address).href);
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push("a dialog") && dialog.dismiss());
    page.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
    player.session = await context.newCDPSession(page);
    await page.goto(address);
    await page.waitForSelector("nav");
    return player;
  }

  async tap(...ids) {
    await this.page.bringToFront();
    for (const id of ids) await this.page.tap(`#${id}`);
    this.gestures += ids.length;
  }

  /** One finger through cells, each as [row, column]. A single cell is a tap. */
  async drag(cells) {
    await this.unshielded();
    const box = await this.page.locator("#grid").boundingBox();
    const touch = (type, ...touchPoints) => this.session.send("Input.dispatchTouchEvent", { type, touchPoints });
    for (const [index, [row, column]] of cells.entries()) {
      const [x, y] = [box.x + (box.width * (column + 0.5)) / 6, box.y + (box.height * (row + 0.5)) / 9];
      await touch(index === 0 ? "touchStart" : "touchMove", { x, y });
    }
    await touch("touchEnd");
    this.gestures++;
  }

  count(crystals, colours) {
    return this.tap(`crystals-${crystals}`, `colours-${colours}`);
  }

  /** One drag for each crystal of what `show --json` gives. */
  async paint({ colours, crystals }) {
    await this.tap("step-colours");
    for (const colour of [1, 2, 3, 4]) {
      if (colour > 1) await this.tap(`colour-${colour}`);
      const seen = new Set();
      const walk = (row, column, crystal) => {
        if (crystals[row]?.[column] !== crystal || seen.has(`${row} ${column}`)) return [];
        seen.add(`${row} ${column}`);
        const beside = [
          [row - 1, column],
          [row + 1, column],
          [row, column - 1],
          [row, column + 1],
        ];
        const branches = beside.map((cell) => walk(...cell, crystal)).filter((branch) => branch.length > 0);
        return [[row, column], ...branches.flatMap((branch) => [...branch, [row, column]])];
      };
      for (const [row, column] of cellsWith(colours, colour)) {
        const path = walk(row, column, crystals[row][column]);
        if (path.length > 0) await this.drag(path);
      }
    }
    await this.unshielded();
  }

  /** A tap on a button waits for this by itself, but a touch at a place does not. */
  unshielded() {
    return this.page.waitForSelector(".shield", { state: "detached" });
  }

  async number({ numbers }) {
    for (let number = 1; number <= 25; number++) await this.drag(cellsWith(numbers, number));
  }

  async paste(text) {
    await this.tap("tab-card", "open");
    await this.page.fill("#pasted", text);
    await this.tap("read");
    await this.page.waitForSelector("dialog", { state: "detached" });
  }

  /** The headline's figures, once they are in. */
  async worth() {
    const headline = await this.page.waitForSelector('[aria-busy="false"][data-payout-rate]');
    return headline.evaluate(({ dataset }) => ({
      payout_rate: Number(dataset.payoutRate),
      full_clear: Number(dataset.fullClear),
    }));
  }

  land(...balls) {
    return this.tap(...balls.map((ball) => `ball-${ball}`));
  }

  /** Taps crystals on the board, by their labels. */
  async hit(...labels) {
    for (const label of labels) await this.page.locator(`.crystal[data-label="${label}"] .cell text`).first().tap();
    this.gestures += labels.length;
  }

  /** Two taps on one spot, whatever the first one puts there. */
  async doubleTap(selector) {
    await this.unshielded();
    await this.page.tap(selector, { trial: true });
    const { x, y, width, height } = await this.page.locator(selector).boundingBox();
    const tap = { x: x + width / 2, y: y + height / 2 };
    // With the clock stopped, a slow machine cannot stretch them into two single taps.
    await this.page.evaluate(() => {
      window.heldTimers = [];
      window.runningTimeout = window.setTimeout;
      window.setTimeout = (...timer) => window.heldTimers.push(timer);
    });
    await this.page.touchscreen.tap(tap.x, tap.y);
    await this.page.touchscreen.tap(tap.x, tap.y);
    await this.page.evaluate(() => {
      window.setTimeout = window.runningTimeout;
      for (const timer of window.heldTimers) window.setTimeout(...timer);
    });
  }

  /** The log's entries, oldest first. */
  async entries() {
    const games = Object.entries(await this.stored()).filter(([key]) => key.startsWith("game:"));
    return games.sort(([one], [other]) => (one < other ? -1 : 1)).map(([, { value }]) => value.entry);
  }

  /** Plays a whole game and logs it. */
  async log(line, balls, chests) {
    await this.paste(line);
    await this.tap("to-play");
    await this.land(...balls);
    await this.tap("record", ...(chests.length > 0 ? chests : ["none"]).map((chest) => `won-${chest}`), "save");
  }

  async download(id) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.tap(id)]);
    return download.path();
  }

  /** Puts items into storage, by their keys without our prefix, and opens the page again. */
  async store(items) {
    await this.page.evaluate((items) => {
      for (const [key, item] of Object.entries(items))
        localStorage.setItem(`magical-mine:${key}`, JSON.stringify(item));
    }, items);
    await this.page.reload();
  }

  async stored() {
    const items = await this.page.evaluate(() => Object.entries(localStorage));
    const own = items.filter(([key]) => key.startsWith("magical-mine:"));
    return Object.fromEntries(own.map(([key, text]) => [key.replace("magical-mine:", ""), JSON.parse(text)]));
  }

  useWideFont() {
    return this.page.addStyleTag({ content: 'body { font-family: "DejaVu Sans", "Noto Sans CJK JP" !important }' });
  }

  text(selector) {
    return this.page.innerText(selector);
  }
}

export function cellsWith(grid, value) {
  return grid.flatMap((cells, row) => cells.flatMap((cell, column) => (cell === value ? [[row, column]] : [])));
}
