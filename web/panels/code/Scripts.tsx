import { Blocks } from "../../charts/Blocks";
import { engine } from "../../engine/client";
import { useJob, useReply } from "../../state/hooks";
import { Button } from "../../ui/Button";
import { Note } from "../../ui/Note";
import { download } from "../../ui/transfer";
import { ReplyView } from "../ReplyView";
import { incoming, view } from "./state";

export function Scripts() {
  const reply = useReply("code.scripts", {});
  return (
    <ReplyView reply={reply}>
      {({ clearbayes, sklearn, why_not, data_file }) => (
        <div class="stack">
          <p class="muted">
            Each script gives the posterior above, for the current data, settings and query.
          </p>
          {data_file && <DataFile name={data_file} />}
          <div class="code-scripts">
            <Script library="clearbayes" file="with_clearbayes.py" text={clearbayes} />
            {sklearn ? (
              <Script library="scikit-learn" file="with_sklearn.py" text={sklearn} />
            ) : (
              <div>
                <Note>{why_not}</Note>
              </div>
            )}
          </div>
        </div>
      )}
    </ReplyView>
  );
}

function Script({ library, file, text }: { library: string; file: string; text: string }) {
  function edit() {
    incoming.value = text;
    view.value = "editor";
  }
  return (
    <section class="stack" aria-label={`Script for ${library}`}>
      <Blocks blocks={[{ type: "code", title: `With ${library}`, text }]} />
      <div class="toolbar">
        <Button onClick={edit}>Open in the editor</Button>
        <Button onClick={() => download(file, text, "text/x-python")}>Download {file}</Button>
      </div>
    </section>
  );
}

function DataFile({ name }: { name: string }) {
  const job = useJob("code.workspace");
  async function save() {
    const workspace = await job.run({});
    if (workspace) download(name, await engine.takeFile(workspace.path), "application/json");
  }
  return (
    <div class="toolbar">
      <span>They read the labelled rows from a file beside them.</span>
      <Button onClick={save}>Download {name}</Button>
      {job.error.value && <Note level="error">{job.error.value}</Note>}
    </div>
  );
}
