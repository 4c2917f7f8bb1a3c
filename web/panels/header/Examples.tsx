import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { fetchJson, openExample } from "../../state/arrival";
import { Menu, type MenuItem } from "../../ui/Menu";
import { toast } from "../../ui/messages";

interface Entry {
  id: string;
  title: string;
  group: string;
  about: string;
}

const catalogue = signal<Entry[] | "failed" | null>(null);

async function fetchCatalogue() {
  catalogue.value = await fetchJson<Entry[]>("examples/index.json").catch(() => "failed" as const);
}

export function Examples() {
  useEffect(() => void fetchCatalogue(), []);
  return (
    <Menu look="quiet" gallery items={items}>
      Examples
    </Menu>
  );
}

function items(): MenuItem[] {
  const entries = catalogue.value;
  if (!Array.isArray(entries)) {
    return [
      { text: entries ? "The list did not arrive. Try again" : "Fetching the list…", run: fetchCatalogue },
    ];
  }
  return entries.map(({ id, title, group, about }) => ({
    text: title,
    hint: about,
    group,
    run: () =>
      openExample(id, title).catch(() =>
        toast(`“${title}” could not be fetched. Check the connection and try again.`, { level: "error" }),
      ),
  }));
}
