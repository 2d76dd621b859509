import type { Adapter } from "../contract.js";
import { asText } from "../wrap.js";
import { homeOf, newHome } from "./homes.js";
import { stepsOf } from "./wraps.js";

export const goAdapter: Adapter = { takesBatches: true, stepsOf, spell: asText, homeOf, newHome };
