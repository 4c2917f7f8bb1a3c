import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { ROOT } from "../setup.js";
import { filesIn } from "./files.js";
import { notePackages } from "./notices.js";

const NAMED_BY_CONTENT = /^(assets|runtime)\//;
const ON_DEMAND = /^assets\/editor/i; // the Code tab's editor loads nothing until it is opened

/**
 * Add the service worker to a site that is otherwise complete.
 * @param {string} out
 */
export async function buildServiceWorker(out) {
  const files = filesIn(out).map((url) => {
    const hash = createHash("sha256")
      .update(readFileSync(join(out, url)))
      .digest("base64");
    return { url, integrity: `sha256-${hash}`, revision: NAMED_BY_CONTENT.test(url) ? null : hash };
  });
  await build({
    root: ROOT,
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    plugins: [notePackages()],
    define: {
      "process.env.NODE_ENV": '"production"',
      BUILT_KEPT: JSON.stringify(files.filter(({ url }) => !ON_DEMAND.test(url))),
      BUILT_ON_DEMAND: JSON.stringify(files.filter(({ url }) => ON_DEMAND.test(url))),
    },
    build: {
      outDir: out,
      emptyOutDir: false,
      reportCompressedSize: false,
      lib: {
        entry: "web/offline/service-worker.ts",
        formats: ["iife"],
        name: "offline",
        fileName: () => "service-worker.js",
      },
    },
  });
}
