// npm start [-- --port N]
import "./build.js";

await import("./serve.js");
