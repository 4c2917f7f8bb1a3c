/**
 * The lesson under way. Each step opens as a project of its own, so whatever was changed in the one before stays
 * under Projects. The lesson's words are always about the step as it opened.
 */

import { batch, computed, effect, signal } from "@preact/signals";
import type { Document, Lesson, LessonEntry, LessonStep } from "../../engine/api";
import { starting } from "../../state/answers";
import { fetchJson } from "../../state/arrival";
import { doc, open, type Project, project } from "../../state/document";
import { hidden, tab } from "../../state/layout";
import { BOOKMARK, type Bookmark, resume } from "../../state/persistence/autosave";
import type { Keeper } from "../../state/persistence/keeper";
import { browserShelf, fragment, tabShelf } from "../../state/persistence/place";
import { load } from "../../state/persistence/restore";
import { currentHome, goHome, type Home } from "./home";
import { forgetProgress, type Outcome, readProgress, writeProgress } from "./progress";

interface Course {
  lesson: Lesson;
  number: number;
  following: LessonEntry | undefined;
  home: Home;
  /** What the page hid before the lesson, as an embed does. */
  hiddenBefore: ReadonlySet<string>;
  outcomes: Outcome[];
}

export interface Visit extends Course {
  at: number;
  step: LessonStep;
  staged: Document;
  project: Project;
}

/** What a reload of this tab needs, beyond the address. */
interface Reloadable {
  version: 1;
  home: Bookmark;
  /** The address of the step, if its workbench has been changed. */
  changed: string | null;
}

const RELOADABLE = "lesson";
const GIVEAWAYS = ["posterior", "tints", "tabs"];

export const visit = signal<Visit | null>(null);
export const changed = computed(() => visit.value !== null && doc.value !== visit.value.staged);

/** Fetch all that a lesson needs. The work on screen is untouched until the result is called. */
export async function prepare(id: string, step: number | undefined, signal: AbortSignal) {
  const unreachable = () =>
    Promise.reject(new Error("The lesson could not be fetched. Check the connection and try again."));
  const entries = await fetchJson<LessonEntry[]>("lessons/index.json", signal).catch(unreachable);
  const number = entries.findIndex((entry) => entry.id === id) + 1;
  if (!number) throw new Error("This link names a lesson that this site does not have.");
  const lesson = await fetchJson<Lesson>(`lessons/${encodeURIComponent(id)}.json`, signal).catch(unreachable);
  const progress = readProgress(lesson);
  const at = step && lesson.steps[step - 1] ? step - 1 : progress.at;

  const found = starting.peek() ? tabShelf.get<Reloadable>(RELOADABLE) : undefined;
  const reloaded = found?.version === 1 ? found : undefined;
  const last = tabShelf.get<Bookmark>(BOOKMARK) ?? browserShelf.get<Bookmark>(BOOKMARK);
  const edited =
    last?.id && reloaded?.changed === address(id, at)
      ? await load(last.id, signal).catch(() => undefined) // the step then opens afresh
      : undefined;

  return () => {
    const earlier = visit.peek();
    if (earlier && earlier.lesson.id !== id) forgetIfFinished(earlier);
    const home = earlier?.home ?? reloaded?.home ?? (starting.peek() && last ? last : currentHome());
    const hiddenBefore = earlier?.hiddenBefore ?? hidden.peek();
    const { outcomes } = progress;
    stage({ lesson, number, following: entries[number], home, hiddenBefore, outcomes }, at, edited);
  };
}

function stage(course: Course, at: number, edited?: Keeper): void {
  const step = course.lesson.steps[at];
  if (!step) return;
  const staged = { ...step.setup, rows: course.lesson.tables[step.table] ?? [] };
  batch(() => {
    if (edited) resume(edited);
    else open(staged, "lesson");
    tab.value = step.tab ?? "working";
    visit.value = { ...course, at, step, staged, project: project.peek() };
  });
}

export function goTo(at: number): void {
  const now = visit.peek();
  if (now) stage(now, at);
}

export function startAgain(): void {
  const now = visit.peek();
  if (now) stage({ ...now, outcomes: now.outcomes.map(() => null) }, 0);
}

export function reveal(outcome: Outcome): void {
  const now = visit.peek();
  if (now) visit.value = { ...now, outcomes: now.outcomes.with(now.at, outcome) };
}

/** Close the panel and keep the workbench as it is. */
export function close(): void {
  const now = visit.peek();
  if (!now) return;
  forgetIfFinished(now);
  tabShelf.remove(RELOADABLE);
  if (fragment().has("lesson")) history.replaceState(null, "", location.pathname + location.search);
  batch(() => {
    visit.value = null;
    hidden.value = now.hiddenBefore;
  });
}

/** Close the panel and go back to the work that was open before. */
export async function leave(): Promise<void> {
  const home = visit.peek()?.home;
  close();
  if (home) await goHome(home);
}

/** The next person at this computer then starts from the beginning. */
function forgetIfFinished({ lesson, outcomes }: Visit): void {
  if (outcomes.at(-1)) forgetProgress(lesson);
}

function address(id: string, at: number): string {
  return `lesson=${encodeURIComponent(id)}&step=${at + 1}`;
}

effect(() => {
  const now = visit.value;
  if (!now) return;
  // Opening an example, a file or a link ends the lesson.
  if (project.value !== now.project) return close();
  const { lesson, at, step, outcomes, hiddenBefore } = now;
  hidden.value = new Set([...hiddenBefore, "about", ...step.hide, ...(outcomes[at] ? [] : GIVEAWAYS)]);
  writeProgress(lesson, at, outcomes);
  const embedding = location.hash.match(/\b(embed|hide=[^&]*)(?=&|$)/g) ?? [];
  history.replaceState(null, "", `#${[...embedding, address(lesson.id, at)].join("&")}`);
});

effect(() => {
  const now = visit.value;
  if (!now) return;
  const { id, tab: homeTab, kept } = now.home;
  const reloadable: Reloadable = {
    version: 1,
    home: { id: kept?.id.value ?? id, tab: homeTab },
    changed: changed.value ? address(now.lesson.id, now.at) : null,
  };
  tabShelf.set(RELOADABLE, reloadable);
});
