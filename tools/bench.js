// npm run bench [-- SECTION ...]: time the product beside its peers. docs/performance.md lists the sections.
import { join } from "node:path";
import { CACHE, PYTHON, run, setUp } from "./setup.js";

const site = join(CACHE, "bench-site");

setUp("dev");
run(process.execPath, ["tools/build.js", "--out", site]);
run(PYTHON, ["-m", "tools.bench", "--site", site, ...process.argv.slice(2)]);
