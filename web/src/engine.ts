// The Rust engine: at once for drawing and reading, and in workers for all that may take long.
import start, { answer } from "../target/bindings/engine.js";
import type { Answer, Ask, Question, ToWorker } from "./protocol.js";
import { preferences } from "./store.js";
import { lang, t } from "./words.js";

/** bundle.js fills these in: the engine, gzipped and in Base64, and the worker's script. */
declare const ENGINE: string;
declare const WORKER: string;

const NO_FILE = new Uint8Array();
/** A job this young is let finish, since starting a worker again costs about as much. */
const PATIENCE_MS = 100;

let engine = new ArrayBuffer(0);
const workerAddress = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));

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

function request<A extends Ask>(ask: A, question: Question<A>): string {
  return JSON.stringify({ ...question, ask, lang: lang(), rules: preferences().rules });
}

function unwrapped<A extends Ask>(reply: string): Answer<A> {
  const { ok, error } = JSON.parse(reply) as { ok: Answer<A>; error?: string };
  if (error !== undefined) throw new Error(error);
  return ok;
}

export function askNow<A extends Ask>(ask: A, question: Question<A>, file: Uint8Array = NO_FILE): Answer<A> {
  return unwrapped<A>(answer(request(ask, question), file));
}

interface Job {
  message: ToWorker;
  /** With null if the job is called off. */
  settle: (reply: string | null) => void;
}

/** A worker for one kind of question, of which only the latest matters. */
export class Lane {
  private worker: Worker | null = null;
  private running: Job | null = null;
  private waiting: Job | null = null;
  private patience = 0;

  /** Gives null if it is cancelled, or a later question replaces it. */
  async ask<A extends Ask>(ask: A, question: Question<A>, file: Uint8Array = NO_FILE): Promise<Answer<A> | null> {
    this.cancel();
    const reply = await new Promise<string | null>((settle) => {
      this.waiting = { message: { request: request(ask, question), file }, settle };
      if (!this.running) this.runNext();
    });
    return reply === null ? null : unwrapped<A>(reply);
  }

  cancel(): void {
    this.waiting?.settle(null);
    this.waiting = null;
    this.running?.settle(null);
    if (this.running && !this.patience) this.patience = window.setTimeout(() => this.restart(), PATIENCE_MS);
  }

  private restart(): void {
    this.worker?.terminate();
    this.worker = null;
    this.runNext();
  }

  private runNext(): void {
    window.clearTimeout(this.patience);
    [this.running, this.waiting, this.patience] = [this.waiting, null, 0];
    if (this.running) (this.worker ??= this.startWorker()).postMessage(this.running.message);
  }

  private startWorker(): Worker {
    const worker = new Worker(workerAddress);
    worker.onmessage = ({ data }: MessageEvent<string>) => {
      if (worker !== this.worker) return;
      this.running?.settle(data);
      this.runNext();
    };
    worker.onerror = (event) => {
      event.preventDefault();
      if (worker !== this.worker) return;
      const error = t(
        "The engine stopped, perhaps for lack of memory.",
        "計算が止まりました。メモリー不足かもしれません。",
      );
      this.running?.settle(JSON.stringify({ error }));
      this.restart();
    };
    worker.postMessage({ engine } satisfies ToWorker);
    return worker;
  }
}
