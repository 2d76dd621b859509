import type { Adapter } from "../contract.js";
import { homeOf, newHome } from "./homes.js";
import { stepsOf } from "./wraps.js";

export const pythonAdapter: Adapter = { knowsMax: true, stepsOf, homeOf, newHome };
