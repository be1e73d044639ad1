// Works out our model under the default rules, so that the page can give a verdict the moment it opens.
import { readFileSync, writeFileSync } from "node:fs";
import { answer, initSync } from "./target/bindings/engine.js";

/**
 * @param {string} ask
 * @param {unknown} question
 */
function asked(ask, question) {
  const reply = JSON.parse(answer(JSON.stringify({ ask, question, lang: "en", rules: "{}" }), new Uint8Array()));
  if ("error" in reply) throw new Error(reply.error.message);
  return reply.ok;
}

initSync({ module: readFileSync("target/bindings/engine_bg.wasm") });
const rules = asked("settings", []).model_rules;
writeFileSync("target/bindings/model.json", JSON.stringify({ rules, model: asked("model", null) }));
