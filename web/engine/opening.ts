import type { Api, Document } from "./api";

type OpeningOp = "data.describe" | "posterior.answer" | "working.view";

declare const BUILT_OPENING: string;

/** The first screen, answered by Python at build time so that it can be read while Python loads. */
export const opening: { document: Document; replies: { [Op in OpeningOp]: Api[Op]["result"] } } =
  JSON.parse(BUILT_OPENING);
