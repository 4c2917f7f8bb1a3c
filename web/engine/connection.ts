// The page's end of one worker, from its start to its death.
import { proxy, type Remote, wrap } from "comlink";
import type { Document, Progress } from "./api";
import { Interruption, PythonFault, Refusal } from "./errors";
import type { Extra } from "./runtime";
import { type Rows, splices } from "./splices";
import type { Python } from "./worker";

export type Reply = { result: unknown } | { job: number; progress: Progress } | { missing: Extra };

const SILENCE_MS = 60_000;
const STOPPED = "Python stopped unexpectedly and is being restarted. Your work is safe: try that again.";
const OUT_OF_MEMORY =
  "Python ran out of memory and is being restarted. Your work is safe: try fewer rows or columns, or close other tabs.";
const NOT_STARTED =
  "Python could not be started: its script did not load. Check the connection and try again, or reload the page.";

export class Connection {
  readonly started: Promise<void>;
  /** This worker's copy of the rows; null where that is not known. */
  private rows: Rows | null = [];
  private adopting?: Promise<void>;
  private setup = "";
  /** A setup that goes with the next request: after a key, each reply has to wait for a frame to be drawn. */
  private unsent: object = {};
  private readonly attached = new Map<string, Blob>();
  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  private readonly python: Remote<Python> = wrap(this.worker);
  private readonly waiting = new Set<(error: Error) => void>();
  private death?: Interruption;
  private running = false;
  private queue: Promise<unknown>;

  constructor(
    fresh: boolean,
    onProgress: (loaded: number, total: number) => void,
    private readonly onDeath: (message: string, wasRunning: boolean) => void,
  ) {
    this.worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.stop(this.running ? STOPPED : NOT_STARTED);
    });
    this.started = this.start(fresh, onProgress);
    this.queue = this.started.catch((error) => this.stop(error.message));
  }

  private async start(fresh: boolean, onProgress: (loaded: number, total: number) => void): Promise<void> {
    const silence = setTimeout(() => this.stop(NOT_STARTED), SILENCE_MS);
    const report = proxy((loaded: number, total: number) => {
      clearTimeout(silence);
      if (!this.running && !this.death) onProgress(loaded, total);
    });
    const lock = `clear-bayes-worker-${Math.random()}`;
    const locked = await this.ask(this.python.start(fresh, lock, report));
    this.running = true;
    if (locked) navigator.locks.request(lock, () => this.stop(STOPPED));
  }

  private stop(message: string): void {
    if (this.death) return;
    this.death = new Interruption(message);
    this.worker.terminate();
    this.onDeath(message, this.running);
    for (const reject of this.waiting) reject(this.death);
  }

  /** Comlink's calls to a dead worker never settle; these do. */
  private ask<T>(call: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.death) return reject(this.death);
      this.waiting.add(reject);
      call
        .then(resolve, (error) => reject(new Interruption(error.message)))
        .finally(() => this.waiting.delete(reject));
    });
  }

  /** Run `work` with the worker to itself, after all that was queued before. */
  turn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  async request(request: object): Promise<Reply> {
    const json = JSON.stringify({ ...this.unsent, ...request });
    this.unsent = {};
    const text = await this.ask(this.python.request(json)).catch((error) => {
      this.stop(/memory|allocat/i.test(error.message) ? OUT_OF_MEMORY : STOPPED);
      throw this.death;
    });
    const reply = JSON.parse(text);
    if ("error" in reply) throw new Refusal(reply.error);
    if ("fault" in reply) throw new PythonFault(reply.fault);
    return reply;
  }

  /** Bring the worker's copy of the document up to this one, in time for the next request. */
  async hold({ rows, ...setup }: Document): Promise<void> {
    await this.adopting; // the caller's chance to say `adopted`
    this.adopting = undefined;
    const held = this.rows;
    this.rows = null;
    for (const splice of splices(held, rows)) await this.request({ splice });
    this.rows = rows;
    const text = JSON.stringify(setup);
    if (text !== this.setup) this.unsent = { setup };
    this.setup = text;
  }

  /** A request in which Python replaces its own copy of the document. */
  async replaceDocument(request: object): Promise<Reply> {
    this.rows = null;
    this.setup = "";
    const reply = await this.request(request);
    this.adopting = new Promise((next) => setTimeout(next));
    return reply;
  }

  /** Believed only if no other document has been sent since `replaceDocument`. */
  adopted(rows: Rows): void {
    if (this.adopting) this.rows = rows;
  }

  add(extra: Extra): Promise<void> {
    return this.ask(this.python.add(extra));
  }

  write(path: string, data: Blob): Promise<void> {
    return this.ask(this.python.write(path, data));
  }

  async attach(path: string, data: Blob): Promise<void> {
    if (this.attached.get(path) !== data) await this.write(path, data);
    this.attached.set(path, data);
  }

  take(path: string): Promise<Blob | null> {
    return this.ask(this.python.take(path));
  }
}
