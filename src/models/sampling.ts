/** Which sampling values a model refuses. */

import type { Model } from "./model.js";

export const SAMPLING_KEYS = ["temperature", "top_p", "top_k"] as const;

export type SamplingKey = (typeof SAMPLING_KEYS)[number];

/** It refuses all but the default values, with thinking on or off. */
export const refusesSampling = ({ sampling }: Model): boolean =>
  sampling === "non-default-rejected";

/** Whether the model refuses the value while thinking is on. */
export function rejectsSampling(model: Model, key: SamplingKey, amount: number): boolean {
  if (model.sampling === "ok") return false;
  if (key === "top_p")
    return model.sampling === "non-default-rejected"
      ? amount !== 0.99
      : amount < 0.95 || amount > 1;
  return key === "top_k" || amount !== 1;
}
