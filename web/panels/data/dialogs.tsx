import { signal } from "@preact/signals";
import { lazy } from "../../ui/lazy";

const ColumnDialog = lazy(() => import("./ColumnDialog").then((module) => module.ColumnDialog));
const ClassesDialog = lazy(() => import("./ClassesDialog").then((module) => module.ClassesDialog));

/** The dialog that the table has open. */
export const dialog = signal<
  { show: "new column" | "rename column"; column: number } | { show: "classes" } | null
>(null);

export function DataDialog() {
  const shown = dialog.value;
  const close = () => {
    dialog.value = null;
  };
  if (!shown) return null;
  if (shown.show === "classes") return <ClassesDialog onClose={close} />;
  return <ColumnDialog at={shown.column} adding={shown.show === "new column"} onClose={close} />;
}
