import type { Notice } from "../engine/api";
import { Line } from "../ui/Line";
import "./notice.css";

const SIGNS = {
  info: { glyph: "i", name: "Note" },
  good: { glyph: "✓", name: "Good" },
  warning: { glyph: "!", name: "Warning" },
  error: { glyph: "×", name: "Problem" },
};

export function NoticeView({ notice }: { notice: Notice }) {
  const { glyph, name } = SIGNS[notice.level];
  return (
    <p class={`notice notice-${notice.level}`}>
      <span class="notice-sign" role="img" aria-label={name} data-glyph={glyph} />
      <span>
        <Line line={notice.line} />
      </span>
    </p>
  );
}
