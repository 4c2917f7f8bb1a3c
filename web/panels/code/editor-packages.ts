// Pyodide's own distribution, with the hash of each package. Loaded only after the user agrees to it.
import { version } from "pyodide/package.json";
import lockFileContents from "pyodide/pyodide-lock.json?raw";

export const packages = {
  lockFileContents,
  packageBaseUrl: `https://cdn.jsdelivr.net/pyodide/v${version}/full/`,
};
