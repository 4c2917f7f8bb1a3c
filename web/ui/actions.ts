import { createContext } from "preact";
import type { Action } from "../engine/api";

/** Carries out what a click on a count, a cell or a button asks for. */
export const ActionContext = createContext<(action: Action) => void>(() => {});
