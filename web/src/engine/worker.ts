// The engine, off the main thread.
import { answer, initSync } from "../../target/bindings/engine.js";

/** What a worker is sent: first the engine, and then requests. */
export type ToWorker = { engine: ArrayBuffer } | { request: string; file: Uint8Array };

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if ("engine" in data) initSync({ module: data.engine });
  else self.postMessage(answer(data.request, data.file));
};
