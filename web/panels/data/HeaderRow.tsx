// biome-ignore-all lint/a11y/useSemanticElements: cells are placed by script, which a table element does not allow
// biome-ignore-all lint/a11y/useFocusableInteractive: the focus goes to the control inside a cell
import type { Column } from "../../engine/api";
import { columnChoices } from "../../state/answers";
import { columns, label } from "../../state/document";
import { spotlight } from "../../state/layout";
import { changeColumn, chooseLabel, deleteColumn } from "../../state/table";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { Menu, type MenuItem } from "../../ui/Menu";
import { dialog } from "./dialogs";
import { type ColumnLayout, including, placing } from "./geometry";
import { problemAt } from "./problems";
import { offerUndo } from "./undo";

interface Props {
  layout: ColumnLayout;
  height: number;
  /** The cursor's column, if it is in the header. */
  current: number | undefined;
}

export function HeaderRow({ layout, height, current }: Props) {
  const count = columns.value.length;
  return (
    <div class="sheet-head" role="row" aria-rowindex={1} data-line={-1} style={{ height: `${height}px` }}>
      <div class="sheet-gutter" role="columnheader" aria-colindex={1}>
        <span class="sheet-corner">Try</span>
      </div>
      {including(layout.shown, current ?? -1, count).map((c) => {
        const column = columns.value[c] as Column;
        const role = c === label.value ? "label" : column.kind === "ignore" ? "ignored" : column.kind;
        const problem = problemAt(undefined, c);
        return (
          <div
            key={c}
            class={`sheet-cell as-${role}`}
            role="columnheader"
            aria-colindex={c + 2}
            data-column={c}
            title={problem ?? column.name}
            {...placing(layout, c)}
          >
            <Menu look="quiet" tabIndex={c === current ? 0 : -1} items={() => columnMenu(column, c)}>
              <span class="column-name">
                <b dir="auto">{column.name || "(no name)"}</b>{" "}
                <small>
                  {problem && <Icon name="warning" />}
                  {role === "label" ? "the label" : role}
                </small>
                {problem && <span class="visually-hidden">{problem}</span>}
              </span>
            </Menu>
          </div>
        );
      })}
      <div class="sheet-margin" role="columnheader" aria-colindex={count + 2} data-column={count}>
        <Button
          look="quiet"
          icon="plus"
          label="Add a column"
          tabIndex={current === count ? 0 : -1}
          onClick={() => {
            dialog.value = { show: "new column", column: label.value === count - 1 ? count - 1 : count };
          }}
        />
      </div>
    </div>
  );
}

function columnMenu(column: Column, c: number): MenuItem[] {
  const isLabel = c === label.value;
  const choices = columnChoices.value;
  const choose = (key: "kind" | "distribution", group: string, options = choices.kinds) =>
    options.map(({ value, text }) => ({
      group,
      text,
      checked: value === column[key],
      run: () => changeColumn(c, { [key]: value }),
    }));
  const show = (what: "rename column" | "new column", at: number) => () => {
    dialog.value = { show: what, column: at };
  };
  return [
    ...(isLabel ? [] : choose("kind", "This column holds")),
    ...(!isLabel && column.kind === "number"
      ? choose("distribution", "Distribution", choices.distributions)
      : []),
    { text: "Use as the label", disabled: isLabel, run: () => chooseLabel(c) },
    { text: "Rename…", run: show("rename column", c) },
    { text: "Insert a column before…", run: show("new column", c) },
    { text: "Insert a column after…", run: show("new column", c + 1) },
    {
      text: "Delete the column",
      disabled: isLabel,
      ...(isLabel && { hint: "Make another column the label first" }),
      run: async () => {
        await deleteColumn(c);
        spotlight.value = { row: -1, column: c };
        offerUndo(`Deleted the column “${column.name}”.`);
      },
    },
  ];
}
