const TONES = 8; // as many as styles/tokens.css defines

/** The CSS class that sets `--tone` (for fills) and `--tone-ink` (for text) to a class's colour. */
export function toneClass(class_index: number | null | undefined): string {
  return class_index == null ? "" : `tone-${class_index % TONES}`;
}
