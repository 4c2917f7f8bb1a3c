import { render } from "preact";
import "./styles/index.css";
import { engine } from "./engine/client";
import { start } from "./panels/keep/start";
import { Page } from "./panels/Page";
import { listenForShortcuts } from "./panels/shortcuts";

listenForShortcuts();
start();
// A worker cannot start while this thread is busy, and once it has started it does not need this thread.
engine.underWay().then(() => render(<Page />, document.getElementById("app") as HTMLElement));
