import { signal } from "@preact/signals";
import type { ComponentType, FunctionComponent } from "preact";
import { toast } from "./messages";

/** A component whose code is fetched when it is first drawn. */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): FunctionComponent<Props> {
  const loaded = signal<ComponentType<Props> | null>(null);
  let asked = false;

  async function fetchCode() {
    asked = true;
    try {
      loaded.value = await load();
    } catch {
      asked = false;
      toast("Part of the page could not be fetched. Check the connection, then reload.", {
        level: "error",
        action: { text: "Reload", run: () => location.reload() },
      });
    }
  }

  return (props) => {
    if (!asked) fetchCode();
    const Component = loaded.value;
    return Component && <Component {...props} />;
  };
}
