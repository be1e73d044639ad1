// Puts the script, the style and the engine into dist/index.html, with what a served copy needs beside it.
import { createHash } from "node:crypto";
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const MOST_BYTES = 2_500_000;

/**
 * @param {string} entry
 * @param {Record<string, unknown>} constants
 */
function bundled(entry, constants = {}) {
  const define = Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]));
  const target = ["chrome105", "firefox121", "safari16.4"];
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    charset: "utf8",
    target,
    define,
  });
  return outputFiles[0].text;
}

const script = bundled("src/main.tsx", {
  ENGINE: gzipSync(readFileSync("target/bindings/engine_bg.wasm"), { level: 9 }).toString("base64"),
  USUAL_MODEL: readFileSync("target/bindings/model.json", "utf8"),
  WORKER: bundled("src/engine/worker.ts"),
});
const page = readFileSync("src/index.html", "utf8")
  .replace(
    "<!-- icon -->",
    () => `<link rel="icon" href="data:image/svg+xml;base64,${readFileSync("public/icon.svg", "base64")}" />`,
  )
  .replace("<!-- style -->", () => `<style>${bundled("src/app.css")}</style>`)
  .replace("<!-- script -->", () => `<script>${script}</script>`);
const size = Buffer.byteLength(page);
if (size > MOST_BYTES) throw new Error(`index.html has ${size} bytes; the limit is ${MOST_BYTES}`);

rmSync("dist", { recursive: true, force: true });
cpSync("public", "dist", { recursive: true });
writeFileSync("dist/index.html", page);
const files = readdirSync("dist").sort();
const version = files
  .reduce((hash, file) => hash.update(readFileSync(`dist/${file}`)), createHash("sha256"))
  .digest("hex");
writeFileSync("dist/sw.js", bundled("src/sw.ts", { VERSION: version, FILES: files }));
console.log(`web/dist/index.html: ${size} bytes`);
