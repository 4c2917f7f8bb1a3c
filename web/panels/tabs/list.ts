import type { ComponentType } from "preact";
import { lazy } from "../../ui/lazy";
import { WorkingTab } from "../working/WorkingTab";

export interface Tab {
  id: string;
  title: string;
  Panel: ComponentType;
}

export const TABS: Tab[] = [
  { id: "working", title: "Working", Panel: WorkingTab },
  { id: "model", title: "Model", Panel: lazy(async () => (await import("../model/ModelTab")).ModelTab) },
  {
    id: "smoothing",
    title: "Smoothing",
    Panel: lazy(async () => (await import("../smoothing/SmoothingTab")).SmoothingTab),
  },
  {
    id: "evaluate",
    title: "Evaluate",
    Panel: lazy(async () => (await import("../evaluate/EvaluateTab")).EvaluateTab),
  },
  { id: "label", title: "Label", Panel: lazy(async () => (await import("../label/LabelTab")).LabelTab) },
  {
    id: "playground",
    title: "Playground",
    Panel: lazy(async () => (await import("../playground/PlaygroundTab")).PlaygroundTab),
  },
  {
    id: "practice",
    title: "Practice",
    Panel: lazy(async () => (await import("../practice/PracticeTab")).PracticeTab),
  },
  { id: "code", title: "Code", Panel: lazy(async () => (await import("../code/CodeTab")).CodeTab) },
];
