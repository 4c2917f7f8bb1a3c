// npm test [-- pytest's arguments]: every check. One that fails does not stop the others.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { CACHE, ROOT, SCRIPTS, setUp, writeTypes } from "./setup.js";

setUp("dev");
writeTypes();

const site = join(CACHE, "test-site");
const node = process.execPath;
const biome = "node_modules/@biomejs/biome/bin/biome";
const tsc = "node_modules/typescript/bin/tsc";
const inParallel = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"];
const checks = {
  "ruff format": [join(SCRIPTS, "ruff"), "format", "--check"],
  "ruff check": [join(SCRIPTS, "ruff"), "check"],
  Biome: [node, biome, "check", "--error-on-warnings"],
  tsc: [node, tsc],
  "tsc, service worker": [node, tsc, "--project", "web/offline"],
  mypy: [join(SCRIPTS, "mypy")],
  "import layers": [join(SCRIPTS, "lint-imports"), "--no-logo"],
  build: [node, "tools/build.js", "--out", site],
  "model tests in Pyodide": [node, "tools/test-in-pyodide.js"],
  pytest: [join(SCRIPTS, "pytest"), "-q", ...inParallel, ...process.argv.slice(2)],
};

const env = { ...process.env, CLEARBAYES_SITE: site };
const failed = [];
for (const [name, [program, ...args]] of Object.entries(checks)) {
  console.log(`\n== ${name}`);
  if (spawnSync(program, args, { cwd: ROOT, env, stdio: "inherit" }).status !== 0) failed.push(name);
}
if (failed.length > 0) {
  console.error(`\nFailed: ${failed.join("; ")}`);
  process.exit(1);
}
