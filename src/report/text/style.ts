import type { ChalkInstance } from "chalk";
import type { Catalogue } from "../../models/catalogue.js";
import type { Outcome, Severity } from "../../results.js";
import type { VerdictRow } from "../verdict.js";

export interface Style {
  paint: ChalkInstance;
  width: number;
  /** For naming sets of models. */
  catalogue: Catalogue;
}

/** Lines that stand together. An empty line parts one block from the next. */
export type Block = string[];

type Hue = "green" | "yellow" | "red" | "cyan" | "dim";

export const HUES: Record<Outcome | Severity | VerdictRow["tone"], Hue> = {
  migrated: "green",
  guarded: "green",
  kept: "dim",
  suppressed: "dim",
  "needs-review": "yellow",
  error: "red",
  warning: "yellow",
  note: "cyan",
  good: "green",
  pending: "green",
  bad: "red",
  unknown: "yellow",
};
