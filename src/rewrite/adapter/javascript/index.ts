import type { Adapter } from "../contract.js";
import { homeOf, newHome } from "./homes.js";
import { stepsOf } from "./wraps.js";

export const javascriptAdapter: Adapter = {
  knowsMax: true,
  takesBatches: true,
  stepsOf,
  homeOf,
  newHome,
};
