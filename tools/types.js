import { setUp, writeTypes } from "./setup.js";

setUp("build");
writeTypes();
