// The editor's Python: apart from the workbench's, so that nothing run here can slow or break it.
import { expose } from "comlink";
import type { PyodideAPI } from "pyodide";
import { startRuntime } from "../../engine/runtime";
import source from "./console.py?raw";

const FLUSH_MS = 100;
const PROMPT_WRITES = 200; // after this many, output is sent in batches, so that a loop cannot flood the page
const MOST_UNSENT = 20_000;
const SCIENTIFIC = ["numpy", "scipy", "scikit-learn"];

let pyodide: PyodideAPI;
let send: (text: string) => void;
let unsent = "";
let writes = 0;
let flushed = 0;

function flush(): void {
  if (unsent) send(unsent.slice(-MOST_UNSENT));
  unsent = "";
  flushed = performance.now();
}

function writer() {
  const decoder = new TextDecoder();
  return {
    isatty: false,
    write(bytes: Uint8Array) {
      unsent += decoder.decode(bytes, { stream: true });
      if (++writes < PROMPT_WRITES || performance.now() - flushed > FLUSH_MS) flush();
      return bytes.length;
    },
  };
}

const python = {
  async start(scientific: boolean, print: typeof send, onProgress: (loaded: number, total: number) => void) {
    send = print;
    const packages = scientific ? { packages: (await import("./editor-packages")).packages } : {};
    ({ pyodide } = await startRuntime({ whole: true, onProgress, ...packages }));
    pyodide.setStdout(writer());
    pyodide.setStderr(writer());
    pyodide.setStdin({ stdin: () => null });
    pyodide.runPython(source);
    if (!scientific) return;
    pyodide.globals.get("remove_numpy")();
    // `loadPackage` resolves even when a download fails, so look at what arrived.
    await pyodide.loadPackage(SCIENTIFIC, { messageCallback() {}, errorCallback: console.warn });
    if (!SCIENTIFIC.every((name) => name in pyodide.loadedPackages)) {
      throw new Error("SciPy and scikit-learn could not be downloaded. Everything else still works.");
    }
  },

  async prepare(script: string, name: string, data: Blob) {
    pyodide.FS.writeFile(name, new Uint8Array(await data.arrayBuffer()));
    pyodide.globals.get("prepare")(script);
  },

  async run(code: string) {
    writes = 0;
    await pyodide.globals.get("run")(code);
    flush();
  },
};

export type Console = typeof python;
expose(python);
