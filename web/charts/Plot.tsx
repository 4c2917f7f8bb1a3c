import type { Plot } from "../engine/api";
import { GridView } from "./Grid";

export function PlotView({ plot }: { plot: Plot }) {
  return <GridView grid={plot.numbers} />;
}
