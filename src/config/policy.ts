import { createCatalogue } from "../models/catalogue.js";
import { DEFAULT_THRESHOLDS } from "../models/effort.js";
import { checkModelId, InvalidModel, parseTargets } from "../models/target.js";
import type { Policy } from "../policy.js";
import { UsageError } from "../util/errors.js";
import type { Options } from "./options.js";

/** Throws `UsageError` for an unknown model. `label` gives an option's name as the user wrote it. */
export function toPolicy(options: Options, label = (key: string): string => key): Policy {
  function checked<Value>(key: string, compute: () => Value): Value {
    try {
      return compute();
    } catch (error) {
      if (!(error instanceof InvalidModel)) throw error;
      const { message } = error;
      throw new UsageError(message.startsWith(key) ? message : `${label(key)}: ${message}`);
    }
  }

  const { assumeModel, targetModel = [] } = options;
  // A run that finds nothing to analyse, and names no model, never builds the catalogue.
  let built = options.models && checked("models", () => createCatalogue(options.models));
  const catalogue = (): Policy["catalogue"] => (built ??= createCatalogue());
  if (assumeModel !== undefined)
    checked("assumeModel", () => checkModelId(assumeModel, catalogue()));

  const effortThresholds = { ...DEFAULT_THRESHOLDS, ...options.effortThresholds };
  checkOrder("effortThresholds", effortThresholds);
  for (const [id, limits] of Object.entries(effortThresholds.models ?? {})) {
    checked("effortThresholds.models", () => checkModelId(id, catalogue()));
    checkOrder(`effortThresholds.models.${id}`, { ...effortThresholds, ...limits });
  }

  return {
    get catalogue() {
      return catalogue();
    },
    guard: options.guard,
    assumeModel,
    targets:
      targetModel.length > 0
        ? checked("targetModel", () => parseTargets(targetModel, catalogue()))
        : undefined,
    effort: options.effort,
    display: options.display ?? true,
    effortThresholds,
    severities: options.rules ?? {},
  };
}

function checkOrder(key: string, { low, medium, high }: Policy["effortThresholds"]): void {
  if (low <= medium && medium <= high) return;
  throw new UsageError(`${key}: low (${low}), medium (${medium}) and high (${high}) must not fall`);
}
