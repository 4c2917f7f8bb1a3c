import { render } from "preact";
import "./styles/index.css";
import { Page } from "./panels/Page";
import { listenForShortcuts } from "./panels/shortcuts";

listenForShortcuts();
render(<Page />, document.getElementById("app") as HTMLElement);
