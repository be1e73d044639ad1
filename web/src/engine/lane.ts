// A worker for one kind of question, of which only the latest matters.
import { t } from "../words.js";
import { NO_FILE, engineBytes } from "./engine.js";
import type { Reply } from "./protocol.js";
import type { ToWorker } from "./worker.js";

/** bundle.js fills this in: the worker's script. */
declare const WORKER: string;

/** A job this young is let finish, since starting a worker again costs about as much. */
const PATIENCE_MS = 100;

const workerAddress = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));

interface Job {
  message: ToWorker;
  /** With null if the job is called off. */
  settle: (reply: string | null) => void;
}

export class Lane {
  private worker: Worker | null = null;
  private running: Job | null = null;
  private waiting: Job | null = null;
  private patience = 0;

  /** A worker that remembers what it has solved is worth a longer wait. */
  constructor(private readonly patienceMs = PATIENCE_MS) {}

  /** Gives the reply's text, or null if it is cancelled or a later request replaces it. */
  send(request: string, file: Uint8Array = NO_FILE): Promise<string | null> {
    this.cancel();
    return new Promise<string | null>((settle) => {
      this.waiting = { message: { request, file }, settle };
      if (!this.running) this.runNext();
    });
  }

  /** Starts the worker, so that the first answer need not wait for that. */
  warm(): void {
    this.worker ??= this.startWorker();
  }

  cancel(): void {
    this.waiting?.settle(null);
    this.waiting = null;
    this.running?.settle(null);
    if (this.running && !this.patience) this.patience = window.setTimeout(() => this.restart(), this.patienceMs);
  }

  private restart(): void {
    this.worker?.terminate();
    this.worker = null;
    this.runNext();
  }

  private runNext(): void {
    window.clearTimeout(this.patience);
    this.patience = 0;
    this.running = this.waiting;
    this.waiting = null;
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
      const message = t(
        "The engine stopped, perhaps for lack of memory.",
        "計算が止まりました。メモリー不足かもしれません。",
      );
      this.running?.settle(JSON.stringify({ error: { kind: "too_large", message } } satisfies Reply<never>));
      this.restart();
    };
    worker.postMessage({ engine: engineBytes() } satisfies ToWorker);
    return worker;
  }
}
