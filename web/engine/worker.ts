// One Python, answering the page's requests one at a time.
import { expose } from "comlink";
import { type Extra, type Runtime, startRuntime } from "./runtime";

const FIRST_ANSWER_MS = 700;

let runtime: Runtime;
let dispatch: (request: string) => string;

const python = {
  /** `lock` is held for as long as this worker lives, which is how the page learns of a silent death. */
  async start(fresh: boolean, lock: string, onProgress: (loaded: number, total: number) => void) {
    let reported = Number.NEGATIVE_INFINITY;
    const starting = startRuntime({
      fresh,
      onProgress(loaded, total) {
        if (loaded < total && performance.now() - reported < 100) return;
        reported = performance.now();
        onProgress(loaded, total);
      },
    });
    // Locks are missing on plain http, and refused where storage is blocked.
    const locked = new Promise((held) => {
      const hold = () => new Promise(() => held(true));
      (navigator.locks?.request(lock, hold) ?? Promise.reject()).catch(() => held(false));
    });
    runtime = await starting;
    dispatch = runtime.pyodide.pyimport("host").dispatch;
    // Fetched unasked, so that no tab has to wait for it. If this fails, the first use tries again and says so.
    setTimeout(() => runtime.add("features").catch(() => {}), FIRST_ANSWER_MS);
    return locked;
  },

  /** The reply as JSON. An exception means that this Python cannot be trusted again. */
  request(request: string): string {
    try {
      return dispatch(request);
    } catch (error) {
      const { PythonError } = runtime.pyodide.ffi;
      if (!(error instanceof PythonError) || error.type.endsWith("MemoryError")) throw new Error(`${error}`);
      return JSON.stringify({ fault: error.message });
    }
  },

  add: (extra: Extra) => runtime.add(extra),

  async write(path: string, data: Blob) {
    const bytes = new Uint8Array(await data.arrayBuffer());
    runtime.pyodide.FS.mkdirTree(path.replace(/[^/]*$/, "") || ".");
    runtime.pyodide.FS.writeFile(path, bytes, { canOwn: true } as object);
  },

  take(path: string): Blob | null {
    const disk = runtime.pyodide.FS;
    if (!disk.analyzePath(path).exists) return null;
    const file = new Blob([disk.readFile(path) as Uint8Array<ArrayBuffer>]);
    disk.unlink(path);
    return file;
  },
};

export type Python = typeof python;
expose(python);
