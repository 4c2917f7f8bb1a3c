/** The editor's text. It outlives the tab being closed, and a reload. */

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { tabShelf } from "../../state/persistence/place";

const KEY = "editor";
const EXAMPLE = `for alpha in [0.01, 0.1, 1, 10]:
    smoothed = model.with_params(alpha=alpha)
    print(alpha, smoothed.predict_proba(query).round(4))

model.explain({name: cell for name, (cell,) in query.items()})
`;

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--accent)", fontWeight: "600" },
  { tag: tags.string, color: "var(--tone-ink-2)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--tone-ink-1)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

const theme = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.5" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { background: "var(--wash)", color: "var(--muted)", border: "none" },
});

let onRun = () => {};
const view = new EditorView({
  doc: tabShelf.get<string>(KEY) ?? EXAMPLE,
  root: document.createElement("div").attachShadow({ mode: "open" }),
  extensions: [
    keymap.of([
      { key: "Mod-Enter", run: handled(() => onRun()) },
      ...defaultKeymap,
      ...historyKeymap,
      indentWithTab,
    ]),
    history(),
    lineNumbers(),
    python(),
    indentUnit.of("    "),
    syntaxHighlighting(colours),
    theme,
    EditorView.lineWrapping,
    EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
    EditorView.contentAttributes.of({ "aria-label": "Python code", tabindex: "0" }),
    EditorView.updateListener.of(({ docChanged }) => docChanged && tabShelf.set(KEY, text())),
  ],
});

export const text = (): string => view.state.doc.toString();

export function replaceText(insert: string): void {
  view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
}

/** In a shadow root, CodeMirror styles itself in a way that the Content-Security-Policy allows. */
export function mount(host: HTMLElement, run: () => void): () => void {
  const root = host.attachShadow({ mode: "open" });
  // The page's own undo must not hear the editor's.
  host.addEventListener("keydown", (event) => event.stopPropagation());
  root.append(view.dom);
  view.setRoot(root);
  onRun = run;
  return () => view.dom.remove();
}

/** Left to itself, Chromium keeps the replaced text's colour in an inline style, which the policy refuses. */
function typeOverSelection(event: InputEvent): boolean {
  if (event.inputType !== "insertText" || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(event.data ?? ""), { userEvent: "input.type" });
  return true;
}

function handled(command: () => void): () => boolean {
  return () => {
    command();
    return true;
  };
}
