// A card from the camera, or from a picture that is picked or pasted.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { crc32, deflateSync } from "node:zlib";
import { cellsWith, phone } from "./player.js";
import { assertWorth, browser, open, sample, scratch } from "./players.js";
import { json, launch, root } from "./setup.js";

const pictured = (name) => join(root, "tests/cases/pictures", name);

const LAYOUT = join(scratch, "layout.txt");
writeFileSync(LAYOUT, sample.line.replace(/\d/g, ""));
const PAINTS = [
  [128, 128, 128],
  [215, 60, 70],
  [60, 180, 90],
  [60, 110, 225],
  [170, 70, 205],
];

/** The sample on a desk of stripes. A covered cell is grey. */
function scene({ width, height, left, top, cell, stretch = 1, covered = "", colours = sample.colours }) {
  const at = (x, y) => {
    const [row, column] = [(y - top) / cell, (x - left) / cell / stretch];
    const colour = colours[Math.floor(row)]?.[Math.floor(column)];
    if (!colour) return Array(3).fill((x + y) % 40 < 20 ? 30 : 90);
    const shade = 1 - 0.5 * Math.hypot((row % 1) - 0.5, (column % 1) - 0.5);
    const isCovered = covered === `${Math.floor(row)} ${Math.floor(column)}`;
    return PAINTS[isCovered ? 0 : colour].map((part) => part * shade);
  };
  const rows = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => at(x, y)));
  return { width, height, rows };
}

function png({ width, height, rows }, depth = 8, kind = 2) {
  const word = (number) => Buffer.from(number.toString(16).padStart(8, "0"), "hex");
  const chunk = (name, ...parts) => {
    const body = Buffer.concat([Buffer.from(name), ...parts]);
    return Buffer.concat([word(body.length - 4), body, word(crc32(body))]);
  };
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", word(width), word(height), Buffer.from([depth, kind, 0, 0, 0])),
    chunk("IDAT", deflateSync(Buffer.concat(rows.map((row) => Buffer.from([0, ...row.flat()]))))),
    chunk("IEND"),
  ]);
}

function y4m({ width, height, rows }) {
  const halved = (list) => list.filter((_, index) => index % 2 === 0);
  const plane = (rows, base, [red, green, blue]) =>
    Buffer.from(rows.flat().map(([r, g, b]) => base + red * r + green * g + blue * b));
  return Buffer.concat([
    Buffer.from(`YUV4MPEG2 W${width} H${height} F10:1 Ip A1:1 C420jpeg\nFRAME\n`),
    plane(rows, 16, [0.257, 0.504, 0.098]),
    plane(halved(rows).map(halved), 128, [-0.148, -0.291, 0.439]),
    plane(halved(rows).map(halved), 128, [0.439, -0.368, -0.071]),
  ]);
}

const CUT = { width: 240, height: 360, left: 0, top: 0, cell: 40 };
function film(name, picture) {
  const video = join(scratch, name);
  writeFileSync(video, y4m(picture));
  return launch([
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
    `--use-file-for-fake-video-capture=${video}`,
  ]);
}

/** The part of the screenshot that holds its card, as the browser decodes it. */
async function closeUp() {
  const [width, height] = [480, 480];
  const page = await browser.newPage();
  const base64 = await page.evaluate(
    async ([source, width, height]) => {
      const context = new OffscreenCanvas(width, height).getContext("2d");
      context.drawImage(await createImageBitmap(await (await fetch(source)).blob()), -398, -64);
      return btoa(
        Array.from(context.getImageData(0, 0, width, height).data, (byte) => String.fromCharCode(byte)).join(""),
      );
    },
    [`data:image/jpeg;base64,${readFileSync(pictured("screenshot.jpg"), "base64")}`, width, height],
  );
  await page.close();
  const bytes = Buffer.from(base64, "base64");
  const at = (x, y) => [...bytes.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
  return {
    width,
    height,
    rows: Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => at(x, y))),
  };
}

const filming = await film("card.y4m", await closeUp());
afterEach(() => Promise.all(filming.contexts().map((context) => context.close())));
after(() => filming.close());

const handOf = async (player) => (await player.stored()).hand.value;
const pick = ({ page }, buffer) => page.setInputFiles("#picture-file", { name: "card", mimeType: "", buffer });
const says = ({ page }, selector, words) => page.locator(selector, { hasText: words }).waitFor();

/** The verdict is exact, and every number is right or is a "?". */
async function assertRead(player, name) {
  await player.page.waitForSelector('[data-known="numbers"]');
  await assertWorth(player, pictured(name));
  const [read, truth] = [await handOf(player), json("show", pictured(name))];
  const mended = read.numbers.map((row, y) => row.map((number, x) => (number === -1 ? truth.numbers[y][x] : number)));
  assert.deepEqual([read.colours, mended], [truth.colours, truth.numbers]);
}

async function startCamera(player) {
  await player.tap("camera");
  await player.page.waitForSelector("#take:enabled");
  const track = await player.page.evaluateHandle(() => document.querySelector("video").srcObject.getTracks()[0]);
  assert.equal(await track.evaluate(({ readyState }) => readyState), "live");
  return () => player.page.waitForFunction(({ readyState }) => readyState === "ended", track);
}

test("two taps give the exact verdict from the camera, which then stops, and the picture stands beside the card", async () => {
  const player = await open(await phone(filming));
  const stopped = await startCamera(player);
  assert.match(await player.text("dialog"), /Not tried on the real machine/);
  await player.tap("take");
  await assertRead(player, "screenshot.txt");
  await stopped();
  const [picture, grid] = await Promise.all(
    ["#straightened canvas", "#grid"].map((part) => player.page.locator(part).boundingBox()),
  );
  assert.ok(picture.x + picture.width <= grid.x && Math.abs(picture.height - grid.height) < 2);
  assert.ok(JSON.stringify((await player.stored()).hand).length < 1000);
  await player.tap("new-card", "step-colours");
  assert.equal(await player.page.locator("#straightened").count(), 0);
});

test("the camera stops on Cancel, on Back, for a picked picture and when the page is hidden", async () => {
  const player = await open(await phone(filming));
  const hide = () => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  const pickOne = async (stopped) => {
    await pick(player, png(scene(CUT)));
    await stopped();
    await player.page.waitForSelector("dialog", { state: "detached" });
  };
  for (const leave of [
    () => player.tap("close-picture"),
    () => player.page.goBack(),
    pickOne,
    () => player.page.evaluate(hide),
  ]) {
    const stopped = await startCamera(player);
    await leave(stopped);
    await stopped();
  }
});

test("a picture that puts a game away can be undone", async () => {
  const player = await open(await phone(filming));
  await player.tap("try-sample", "to-play");
  await player.land(13, 14);
  await player.tap("tab-card", "camera", "take", "put-back");
  const { balls, numbers } = await handOf(player);
  assert.deepEqual([balls, numbers], [[13, 14], sample.numbers]);
});

test("without permission the page says so, and a pasted picture's doubtful cell holds back the verdict", async () => {
  const refusing = await launch(["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream=deny"]);
  after(() => refusing.close());
  const player = await open(await phone(refusing));
  await player.tap("camera");
  await says(player, "#picture-hint", /not allowed[^]*Pick or paste/);
  await player.page.evaluate(
    (bytes) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([new Uint8Array(bytes)], "card.png", { type: "image/png" }));
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    [...png(scene({ ...CUT, covered: "4 2" }))],
  );
  await player.tap("use-picture", "step-numbers");
  assert.equal((await handOf(player)).colours[4][2], 0);
  await player.page.reload();
  await player.tap("step-numbers");
  assert.equal(await player.page.locator("#grid .doubtful").count(), 1);
  assert.equal(await player.page.locator("#insist, [data-payout-rate], #to-play:enabled").count(), 0);
  await player.tap("step-colours", `colour-${sample.colours[4][2]}`);
  await player.drag([[4, 2]]);
  await assertWorth(player, LAYOUT);
});

test("a screenshot that is picked and a photograph that is opened need no more taps", async () => {
  const player = await open();
  await player.tap("camera");
  await says(player, "#picture-hint", /No camera was found[^]*Pick or paste/);
  await pick(player, readFileSync(pictured("screenshot.jpg")));
  await assertRead(player, "screenshot.txt");
  await player.tap("new-card", "open");
  await player.page.setInputFiles("#card-file", pictured("photograph.jpg"));
  await assertRead(player, "photograph.txt");
});

test("Paste takes a copied picture, and points to Pick if there is none", async () => {
  const player = await open(await phone(browser, { permissions: ["clipboard-read", "clipboard-write"] }));
  await player.page.evaluate(() => navigator.clipboard.writeText("words"));
  await player.tap("camera", "paste-picture");
  await says(player, "dialog .fault", /No picture has been copied.*Pick/);
  await player.page.evaluate(
    (bytes) =>
      navigator.clipboard.write([
        new ClipboardItem({ "image/png": new Blob([new Uint8Array(bytes)], { type: "image/png" }) }),
      ]),
    [...png(scene(CUT))],
  );
  await player.tap("paste-picture");
  await assertWorth(player, LAYOUT);
});

test("a camera frame with no card gets the rings and no verdict, and can be taken again", async () => {
  const empty = await film("desk.y4m", scene({ ...CUT, left: 1000 }));
  after(() => empty.close());
  const player = await open(await phone(empty));
  await startCamera(player);
  await player.tap("take");
  await says(player, "#picture-hint", /No card was found.*Drag the rings/);
  assert.equal(await player.page.locator(".corner").count(), 4);
  assert.equal(await player.page.locator("#use-picture:enabled, [data-payout-rate]").count(), 0);
  await player.tap("retake");
  await player.page.waitForSelector("#take:enabled");
});

test("of two cards, the player taps one", async () => {
  const player = await open();
  await player.tap("camera");
  await pick(player, readFileSync(pictured("two-cards.jpg")));
  await says(player, "#picture-hint", "There are 2 cards");
  assert.equal(await player.page.locator(".corner, [data-payout-rate]").count(), 0);
  await player.page.locator(".choice").last().tap();
  await player.worth();
});

test("a picture with a crystal of an odd size has no verdict until it is mended", async () => {
  const player = await open();
  const colours = structuredClone(sample.colours);
  // The corner becomes a crystal of one cell.
  colours[0][0] = 4;
  await player.tap("camera");
  await pick(player, png(scene({ ...CUT, colours })));
  await player.tap("use-picture");
  await says(player, "#hint", "odd sizes");
  await player.page.reload();
  await player.page.waitForSelector("#grid .odd");
  assert.equal(await player.page.locator("[data-payout-rate], #to-play:enabled").count(), 0);
  await player.tap("step-colours", `colour-${sample.colours[0][0]}`);
  await player.drag([[0, 0]]);
  await assertWorth(player, LAYOUT);
});

test("a ? keeps the exact verdict through a reload, a link and the log, and is mended before any ball", async () => {
  const line = sample.line.replace(/(?<=\D)(9|16)(?!\d)/g, "?");
  const player = await open();
  await player.paste(line);
  await player.page.reload();
  await assertWorth(player);
  await player.tap("share");
  const link = new URL(await player.page.inputValue("#link"), player.page.url()).href;
  for (const address of [link, link.replace(/#.*/, `#card=${line}`)]) {
    const reader = await open(undefined, address);
    await assertWorth(reader);
    assert.equal(await reader.page.locator("#grid .unknown").count(), 2);
  }
  await player.page.goBack();
  await player.tap("to-play");
  await says(player, "#play .fault", "give each “?”");
  await player.tap("result-only", "digit-5", "to-win", "no-win");
  assert.deepEqual(
    (await player.entries()).map(({ card }) => card),
    [line],
  );

  await player.paste(line);
  await player.unshielded();
  for (const number of [16, 9]) {
    await player.drag(cellsWith(sample.numbers, number));
    await player.tap(`number-${number}`);
    await assertWorth(player);
  }
  await player.tap("to-play");
  await player.land(9);
  assert.deepEqual((await handOf(player)).numbers, sample.numbers);
});

/** Too wide for the card to be found. */
const WIDE = { width: 1200, height: 600, left: 200, top: 150, cell: 30, stretch: 4 };
const WIDE_CORNERS = [
  [200, 150],
  [920, 150],
  [920, 420],
  [200, 420],
];

test("corners from an earlier release are one more guess, and never override the card that is found", async () => {
  const player = await open();
  const corners = WIDE_CORNERS.map((spot) => spot.map((place) => place / 1.2));
  await player.store({ frames: { version: 1, value: [{ size: "1200x600", corners }] } });
  for (const place of [WIDE, { ...WIDE, left: 650, cell: 45, stretch: 1 }]) {
    await player.tap("new-card", "camera");
    await pick(player, png(scene(place)));
    await assertWorth(player, LAYOUT);
  }
  await player.tap("new-card", "camera");
  await pick(player, png(scene({ ...WIDE, left: 2000 })));
  await says(player, "#picture-hint", "No card was found");
});

test("corners are dragged under a magnifier, and remembered for the next picture of that size", async () => {
  const player = await open();
  const picture = png(scene(WIDE));
  await player.tap("camera");
  await pick(player, picture);
  await says(player, "#picture-hint", "Drag the rings");
  await player.unshielded();
  const view = await player.page.locator("#view").boundingBox();
  const touch = (type, ...touchPoints) => player.session.send("Input.dispatchTouchEvent", { type, touchPoints });
  for (const [corner, [x, y]] of WIDE_CORNERS.entries()) {
    const ring = await player.page.locator(`#corner-${corner}`).boundingBox();
    await touch("touchStart", { x: ring.x + ring.width / 2, y: ring.y + ring.height / 2 });
    await player.page.waitForSelector("#magnifier");
    await touch("touchMove", { x: view.x + (view.width * x) / 1200, y: view.y + (view.height * y) / 600 });
    await touch("touchEnd");
  }
  await player.tap("use-picture");
  assert.deepEqual((await handOf(player)).colours, sample.colours);

  await player.page.reload();
  await player.tap("new-card", "camera");
  await pick(player, picture);
  await assertWorth(player, LAYOUT);
});

test("a photograph is read as its EXIF turn shows it", async () => {
  const player = await open();
  const { rows } = scene(CUT);
  const turnedLeft = rows[0].map((_, x) => rows.map((row) => row.at(-1 - x)));
  const base64 = await player.page.evaluate(
    async (bytes) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 360, height: 240 });
      canvas.getContext("2d").drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      return canvas.toDataURL("image/jpeg").split(",")[1];
    },
    [...png({ width: 360, height: 240, rows: turnedLeft })],
  );
  const start = Buffer.from("ffd8", "hex");
  const turnRight = Buffer.from("ffe100224578696600004d4d002a00000008000101120003000000010006000000000000", "hex");
  await player.tap("camera");
  await pick(player, Buffer.concat([start, turnRight, Buffer.from(base64, "base64").subarray(start.length)]));
  await player.worth();
  assert.deepEqual((await handOf(player)).colours, sample.colours);
});

test("HEIC, a huge picture, one cut short and a text are each refused", async () => {
  const player = await open();
  await player.tap("camera");
  const whole = png(scene(CUT));
  const huge = png({ width: 10_008, height: 10_000, rows: Array(10_000).fill(Array(1251).fill(0)) }, 1, 0);
  for (const [file, words] of [
    [whole.subarray(0, whole.length / 2), "damaged"],
    [Buffer.from("\0\0\0\x18ftypheic\0\0\0\0mif1heic"), /HEIC.*JPEG/],
    [readFileSync(LAYOUT), "not a picture"],
    [huge, /10008×10000.*100 million/],
  ]) {
    await pick(player, file);
    await says(player, "dialog .fault", words);
  }
});

test("the camera and a picked picture fit a small phone, upright and sideways", async () => {
  for (const [width, height, locale] of [
    [320, 568, "ja-JP"],
    [667, 320, "en-US"],
  ]) {
    const player = await open(await phone(filming, { viewport: { width, height }, locale }));
    const assertFits = async () => {
      const overflow = (box) => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight];
      assert.deepEqual(await player.page.locator("dialog").evaluate(overflow), [0, 0]);
      assert.ok((await player.page.locator("#view").boundingBox()).height > 230);
    };
    await startCamera(player);
    await assertFits();
    await pick(player, png(scene({ ...CUT, covered: "4 2" })));
    await player.page.waitForSelector("#use-picture:enabled");
    await assertFits();
  }
});
