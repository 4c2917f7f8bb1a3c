/** The editor's own Python. Without SharedArrayBuffer, the only way to stop running code is to end its worker. */

import { signal } from "@preact/signals";
import { proxy, type Remote, wrap } from "comlink";
import type { Document } from "../../engine/api";
import { engine } from "../../engine/client";
import { doc } from "../../state/document";
import { messageOf } from "../../state/reply";
import type { Console } from "./editor-worker";

const MOST_OUTPUT = 20_000;

interface Session {
  worker: Worker;
  python: Remote<Console>;
  started: Promise<void>;
  /** The document that `X`, `y`, `query` and `model` were last made from. */
  holds?: Document;
}

export const output = signal("");
export const activity = signal<{ text: string; fraction?: number } | undefined>(undefined);
export const scientific = signal(false);

let session: Session | undefined;
let running = false;

function print(text: string): void {
  const all = output.value + text;
  output.value = all.length > MOST_OUTPUT ? `…${all.slice(-MOST_OUTPUT)}` : all;
}

function start(): Session {
  const worker = new Worker(new URL("./editor-worker.ts", import.meta.url), { type: "module" });
  const python = wrap<Console>(worker);
  const onProgress = (loaded: number, total: number) => {
    if (session?.worker === worker) activity.value = { text: "Starting Python", fraction: loaded / total };
  };
  // What a stopped worker sent may still be on its way.
  const onOutput = (text: string) => {
    if (session?.worker === worker) print(text);
  };
  activity.value = { text: "Starting Python" };
  const broken = new Promise<never>((_, reject) => {
    worker.onerror = () =>
      reject(new Error("The editor’s Python could not be loaded. Check the connection."));
  });
  const starting = python.start(scientific.value, proxy(onOutput), proxy(onProgress));
  return { worker, python, started: Promise.race([starting, broken]) };
}

function end(): void {
  session?.worker.terminate();
  session = undefined;
  running = false;
  activity.value = undefined;
}

/** Do some work in the session, starting it if need be. A session that fails is ended; the next run starts anew. */
async function within(work: (current: Session) => Promise<void>): Promise<void> {
  session ??= start();
  const current = session;
  try {
    await current.started;
    await work(current);
    if (session === current && !running) activity.value = undefined;
  } catch (error) {
    if (session !== current) return;
    print(`${messageOf(error)}\n`);
    scientific.value = false;
    end();
  }
}

export function warmUp(): void {
  within(async () => {});
}

export function run(code: string): void {
  if (running) return;
  running = true;
  output.value = "";
  within(async (current) => {
    activity.value = { text: "Running" };
    const document = doc.peek();
    if (current.holds !== document) {
      const { script, path, name } = await engine.call("code.workspace", {}, { document });
      await current.python.prepare(script, name, await engine.takeFile(path));
      current.holds = document;
    }
    await current.python.run(code);
    running = false;
  });
}

export function stop(): void {
  if (!activity.value) return;
  end();
  print("Stopped. The next run starts a fresh Python.\n");
}

export function addScientific(): void {
  end();
  output.value = "";
  scientific.value = true;
  within(async () => print("SciPy and scikit-learn are ready to import.\n"));
}
