/** Which sampling values a model refuses. */

import type { Dialect } from "../dialects/dialect.js";
import type { Model } from "../models/catalogue.js";
import { type Source, isNothing } from "../analysis/backward/trace.js";
import { constantsAt, originsOf } from "./sources.js";

export type SamplingKey = keyof Dialect["sampling"];

export const SAMPLING_KEYS: SamplingKey[] = ["temperature", "top_p", "top_k"];

/** Whether the model refuses the value while thinking is on. */
export function rejectsSampling(model: Model, key: SamplingKey, amount: number): boolean {
  if (model.sampling === "ok") return false;
  if (key === "top_p")
    return model.sampling === "non-default-rejected"
      ? amount !== 0.99
      : amount < 0.95 || amount > 1;
  return key === "top_k" || amount !== 1;
}

export function mustGo(key: SamplingKey, one: Source, models: Model[]): boolean {
  if (originsOf(one).every(isNothing)) return false;
  if (key !== "top_p" || models.some(({ sampling }) => sampling === "non-default-rejected"))
    return true;
  return !!constantsAt(one)?.some(
    (amount) =>
      typeof amount === "number" && models.some((model) => rejectsSampling(model, key, amount)),
  );
}
