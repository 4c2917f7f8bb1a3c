// npm start [-- --port N]
await import("./build.js");
await import("./serve.js");
