import type { Externals } from "../analysis/names/program.js";
import { CONVERSIONS, OMITTED, PLAIN_CONSTRUCTORS } from "../dialects/constructors.js";
import { adaptedBy } from "./sends/adapted.js";

/** What the analysis is told about Claude's libraries. */
export const EXTERNALS: Externals = {
  records: PLAIN_CONSTRUCTORS,
  conversions: CONVERSIONS,
  omitted: OMITTED,
  passedThrough: adaptedBy,
};
