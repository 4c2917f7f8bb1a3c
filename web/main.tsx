import { render } from "preact";
import "./styles/index.css";
import { start } from "./panels/keep/start";
import { Page } from "./panels/Page";
import { listenForShortcuts } from "./panels/shortcuts";

listenForShortcuts();
start();
render(<Page />, document.getElementById("app") as HTMLElement);
