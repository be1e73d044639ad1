// The Rust engine on the page's own thread, for drawing and reading. All that may take long goes to a lane.
import start, { answer } from "../../target/bindings/engine.js";
import { rules } from "../store/preferences.js";
import { lang } from "../words.js";
import type { Protocol, Reply } from "./protocol.js";

export type Ask = keyof Protocol;
export type Question<A extends Ask> = Protocol[A][0];
export type Answer<A extends Ask> = Protocol[A][1];

/** bundle.js fills this in: the engine, gzipped and in Base64. */
declare const ENGINE: string;

export const NO_FILE = new Uint8Array();
let engine = new ArrayBuffer(0);

function decoded(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

export async function startEngine(): Promise<void> {
  const unpacked = new Blob([decoded(ENGINE)]).stream().pipeThrough(new DecompressionStream("gzip"));
  engine = await new Response(unpacked).arrayBuffer();
  await start({ module_or_path: engine });
}

export function engineBytes(): ArrayBuffer {
  return engine;
}

/** It reads the language and the rules, so whatever is drawn from its answer follows them. */
export function request<A extends Ask>(ask: A, question: Question<A>): string {
  return JSON.stringify({ ask, question, lang: lang.value, rules: rules.value });
}

export function parseReply<A extends Ask>(text: string): Reply<Answer<A>> {
  return JSON.parse(text) as Reply<Answer<A>>;
}

export function ask<A extends Ask>(ask: A, question: Question<A>, file: Uint8Array = NO_FILE): Reply<Answer<A>> {
  return parseReply<A>(answer(request(ask, question), file));
}

/** What the answer would be under rules that are not in force. */
export function askUnder<A extends Ask>(rules: string, ask: A, question: Question<A>): Reply<Answer<A>> {
  return parseReply<A>(answer(JSON.stringify({ ask, question, lang: lang.value, rules }), NO_FILE));
}

/** For a question that can fail only through a fault of ours. */
export function askSurely<A extends Ask>(name: A, question: Question<A>, file: Uint8Array = NO_FILE): Answer<A> {
  const reply = ask(name, question, file);
  if ("error" in reply) throw new Error(reply.error.message);
  return reply.ok;
}

/** The answer, or null for a failure or no reply. */
export function answerOf<Value>(reply: Reply<Value> | null): Value | null {
  return reply && "ok" in reply ? reply.ok : null;
}
