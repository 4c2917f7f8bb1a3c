// The page's one way to ask Python anything. Importing this module starts Python.
import { type ReadonlySignal, signal } from "@preact/signals";
import type { Api, Document, Progress } from "./api";
import { Connection, type Reply } from "./connection";
import { Interruption } from "./errors";
import { keepOffline } from "./offline";
import { isLarger, type Rows } from "./splices";

export { Interruption } from "./errors";

export type Lane = "live" | "background";

export type Status =
  | { state: "loading"; loaded: number; total: number } // in bytes; `total` is 0 until it is known
  | { state: "ready" }
  | { state: "failed"; message: string };

export interface CallOptions {
  /** What the handler sees as `bench`. Leave it out only for a handler that reads neither rows nor setup. */
  document?: Document;
  lane?: Lane;
  /** Written to the worker's file system first. They stay until they are overwritten, taken or deleted. */
  files?: { path: string; data: Blob }[];
  /** Like `files`, for those that many calls read: each is sent only to a worker that does not hold it yet. */
  attachments?: { path: string; data: Blob }[] | undefined;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export const SMALL_TABLE = 50_000; // characters; below this a second Python costs more than it saves
const HEAD_START_MS = 60;
const NO_WEBASSEMBLY =
  "This browser has WebAssembly turned off, and Python needs it. Allow it for this site (Lockdown Mode and enhanced security settings block it), or use a current Chrome, Edge, Firefox or Safari.";
const KEEPS_STOPPING =
  "Python keeps stopping, perhaps for lack of memory. Your work is safe: close other tabs or undo the last change, then try again.";

const status = signal<Status>({ state: "loading", loaded: 0, total: 0 });
let live: Connection | undefined;
let background: Connection | undefined;
let deaths: number[] = [];

function startLive(fresh: boolean): void {
  if (typeof WebAssembly === "undefined") {
    status.value = { state: "failed", message: NO_WEBASSEMBLY };
    return;
  }
  status.value = { state: "loading", loaded: 0, total: 0 };
  const connection = new Connection(
    fresh,
    (loaded, total) => {
      status.value = { state: "loading", loaded, total };
    },
    (message, wasRunning) => {
      live = undefined;
      deaths = [...deaths.filter((time) => Date.now() - time < 60_000), Date.now()];
      if (wasRunning && deaths.length < 3) startLive(false);
      else status.value = { state: "failed", message: wasRunning ? KEEPS_STOPPING : message };
    },
  );
  connection.started.then(
    () => {
      live = connection;
      status.value = { state: "ready" };
      keepOffline();
    },
    () => {}, // reported as a death
  );
}

/** The worker for a call. Calls wait here while Python loads, and through a failure until a retry works. */
async function connect({ lane, document, attachments }: CallOptions): Promise<Connection> {
  while (!live) {
    await new Promise<void>((changed) => {
      const stop = status.subscribe(({ state }) => {
        if (state === "ready") queueMicrotask(() => changed(stop()));
      });
    });
  }
  if (lane !== "background" || !document) return live;
  const largeFile = attachments?.some(({ data }) => data.size > SMALL_TABLE);
  if (!largeFile && !isLarger(document.rows, SMALL_TABLE)) return live;
  background ??= new Connection(
    false,
    () => {},
    () => {
      background = undefined;
    },
  );
  return background;
}

async function run(op: string, args: object, options: CallOptions): Promise<unknown> {
  const { document, files = [], attachments = [], signal, onProgress } = options;
  const connection = await connect(options);
  // Every step restates the document, since other calls get their turns between a job's steps.
  const step = (request: object, inputs: typeof files) =>
    connection.turn(async () => {
      signal?.throwIfAborted();
      if (document) await connection.hold(document);
      for (const { path, data } of attachments) await connection.attach(path, data);
      for (const { path, data } of inputs) await connection.write(path, data);
      return op === "files.adopt" ? connection.replaceDocument(request) : connection.request(request);
    });

  const fetched = new Set<string>();
  let reply: Reply = await step({ op, args }, files);
  while (!("result" in reply)) {
    if ("missing" in reply) {
      if (fetched.has(reply.missing)) throw new Interruption("Part of Python is damaged. Reload the page.");
      fetched.add(reply.missing);
      onProgress?.({ fraction: 0, text: "Fetching more of Python" });
      await connection.add(reply.missing);
      reply = await step({ op, args }, files);
    } else {
      const job: number = reply.job;
      if (!signal?.aborted) onProgress?.(reply.progress);
      reply = await step({ resume: job }, []).catch(async (error) => {
        await connection.turn(() => connection.request({ cancel: job }));
        throw error;
      });
    }
  }
  return reply.result;
}

export const engine = {
  status: status as ReadonlySignal<Status>,

  /** Settles when the worker has begun to fetch Python, or soon anyway. */
  underWay(): Promise<void> {
    let stop: () => void;
    return new Promise<void>((resolve) => {
      setTimeout(resolve, HEAD_START_MS);
      stop = status.subscribe((now) => (now.state !== "loading" || now.total > 0) && resolve());
    }).then(() => stop());
  },

  /** Start again after a failure. Calls that were waiting are then answered. */
  retry(): void {
    if (status.peek().state !== "failed") return;
    deaths = [];
    startLive(true);
  },

  /** Rejects with a `Refusal`, `PythonFault` or `Interruption`, or at once with an aborted signal's reason. */
  call<Op extends keyof Api>(
    op: Op,
    args: Api[Op]["args"],
    options: CallOptions,
  ): Promise<Api[Op]["result"]> {
    return new Promise((resolve, reject) => {
      const { signal } = options;
      const abort = () => reject(signal?.reason);
      signal?.throwIfAborted();
      signal?.addEventListener("abort", abort);
      (run(op, args, options) as Promise<Api[Op]["result"]>)
        .then(resolve, reject)
        .finally(() => signal?.removeEventListener("abort", abort));
    });
  },

  /** Read and delete a file that Python wrote. */
  async takeFile(path: string, lane: Lane = "live"): Promise<Blob> {
    const file = (lane === "background" && (await background?.take(path))) || (await live?.take(path));
    if (!file) throw new Interruption("Python was restarted before the file was ready. Try that again.");
    return file;
  },

  /** Straight after `files.adopt`: the live worker already holds these rows, so they need not be sent. */
  adopted(rows: Rows): void {
    live?.adopted(rows);
  },
};

document.documentElement.dataset.started = "";
startLive(false);
