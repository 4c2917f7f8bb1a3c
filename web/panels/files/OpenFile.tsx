import { Icon } from "../../ui/Icon";
import { openFile } from "./open";

export function OpenFile() {
  return (
    <label class="button quiet open-file">
      <Icon name="open" />
      Open a file
      <input
        type="file"
        title=""
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) openFile(file);
          currentTarget.value = ""; // or choosing the same file again would not be a change
        }}
      />
    </label>
  );
}
