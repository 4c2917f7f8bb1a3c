import { engine } from "../../engine/client";
import { doc } from "../../state/document";
import { createJob, type Job } from "../../state/hooks";
import { messageOf } from "../../state/reply";
import { Button } from "../../ui/Button";
import { toast } from "../../ui/messages";
import { ProgressBar } from "../../ui/ProgressBar";
import { download } from "../../ui/transfer";
import { attachments, sources } from "./sources";

const rowsJob = createJob("label.export");
const modelJob = createJob("label.save_model");

type Writing = Pick<Job<"label.export">, "progress" | "error" | "cancel">;

async function save(job: Writing, written: Promise<string | undefined>, name: string, type: string) {
  try {
    const path = await written;
    if (path) download(name, await engine.takeFile(path, "background"), type);
    else if (job.error.peek()) throw new Error(job.error.peek());
  } catch (error) {
    toast(`Could not make “${name}”. ${messageOf(error)}`, { level: "error" });
  }
}

function title(): string {
  return doc.peek().title.trim() || "Untitled";
}

export function DownloadRows({ threshold }: { threshold: number }) {
  function start() {
    const name = sources.peek().file?.name.replace(/(?<=.)\.\w+$/, "") ?? title();
    const options = { lane: "background", attachments: attachments() } as const;
    save(
      rowsJob,
      rowsJob.run({ sources: sources.peek(), threshold }, options),
      `${name} labelled.csv`,
      "text/csv",
    );
  }
  return <Download job={rowsJob} text="Download the rows (CSV)" start={start} />;
}

export function DownloadModel() {
  const start = () =>
    save(modelJob, modelJob.run({}, { lane: "background" }), `${title()} model.json`, "application/json");
  return <Download job={modelJob} text="Download the model" start={start} />;
}

function Download({ job, text, start }: { job: Writing; text: string; start: () => void }) {
  const progress = job.progress.value;
  return (
    <>
      <Button icon="download" aria-disabled={!!progress} onClick={() => progress || start()}>
        {text}
      </Button>
      {progress && (
        <div class="activity delayed">
          <ProgressBar {...progress} onCancel={job.cancel} />
        </div>
      )}
    </>
  );
}
