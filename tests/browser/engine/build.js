// node build.js FOLDER: the site with page.js as its main script.
import { fileURLToPath } from "node:url";
import { writeTypes } from "../../../tools/setup.js";
import { buildSite } from "../../../tools/site/site.js";

const page = fileURLToPath(new URL("page.js", import.meta.url));
writeTypes();
await buildSite(process.argv[2], { resolve: { alias: { "/web/main.tsx": page } } });
