// The engine, off the main thread.
import { answer, initSync } from "../target/bindings/engine.js";
import type { ToWorker } from "./protocol.js";

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if ("engine" in data) initSync({ module: data.engine });
  else self.postMessage(answer(data.request, data.file));
};
