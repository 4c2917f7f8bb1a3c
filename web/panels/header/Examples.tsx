import type { ExampleEntry } from "../../engine/api";
import { openExample } from "../../state/arrival";
import type { MenuItem } from "../../ui/Menu";
import { toast } from "../../ui/messages";
import { CatalogueMenu } from "../CatalogueMenu";

export function Examples() {
  return (
    <CatalogueMenu path="examples/index.json" item={item}>
      Examples
    </CatalogueMenu>
  );
}

function item({ id, title, group, about }: ExampleEntry): MenuItem {
  const run = () =>
    openExample(id, title).catch(() =>
      toast(`“${title}” could not be fetched. Check the connection and try again.`, { level: "error" }),
    );
  return { text: title, hint: about, group, run };
}
