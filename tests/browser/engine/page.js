// In place of the workbench: the bare engine, for the tests to call.
import { engine } from "../../../web/engine/client";
import { opening } from "../../../web/engine/opening";

Object.assign(window, { engine, opening });
engine.status.subscribe(({ state }) => {
  document.documentElement.dataset.engine = state;
});
