/** What the API does with the models of generated projects, written from its documentation. */

import { BOTH, FOREIGN, FUTURE, NEWEST, OLD } from "./plan.js";

export interface Request {
  [key: string]: unknown;
  model: string;
  thinking?: { type: string; budget_tokens?: number; display?: string };
  output_config?: { effort?: string };
  temperature?: number;
  betas?: string[];
}

const isClaude = (model = "") => model.startsWith("claude-");
export const takesAdaptive = (model: string) => isClaude(model) && model !== OLD;
export const isAdaptiveOnly = (model: string) => takesAdaptive(model) && model !== BOTH;
/** These also think when a request does not mention it. */
export const ALWAYS_THINKING = [NEWEST, FUTURE];

export const isManual = ({ thinking }: Request) => thinking?.type === "enabled";
const thinks = (request: Request) => isManual(request) || request.thinking?.type === "adaptive";

export function rejectsSampling(request: Request, key: string) {
  const { model, [key]: value } = request;
  if (value === undefined || model === FOREIGN || (key === "temperature" && value === 1))
    return false;
  return isAdaptiveOnly(model) || (thinks(request) && key !== "top_p");
}

/** Every reason for which the API answers HTTP 400. */
export function rejections(request: Request): string[] {
  const { model, thinking, output_config: { effort } = {} } = request;
  if (!isClaude(model)) return [];
  const faults = {
    "a budget": isManual(request) && isAdaptiveOnly(model),
    "no budget": isManual(request) && !(thinking!.budget_tokens! >= 1024),
    "a stray budget": !isManual(request) && thinking?.budget_tokens !== undefined,
    adaptive: thinking?.type === "adaptive" && model === OLD,
    disabled: thinking?.type === "disabled" && ALWAYS_THINKING.includes(model),
    "an effort": !!effort && (model === OLD || (model === BOTH && effort === "xhigh")),
    sampling: ["temperature", "top_p", "top_k"].some((key) => rejectsSampling(request, key)),
  };
  return Object.keys(faults).filter((fault) => faults[fault]);
}
