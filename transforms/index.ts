import type { Rule } from "../src/engine/rule.js";
import { adaptiveUnsupported } from "./adaptive-unsupported.js";
import { disabledUnsupported } from "./disabled-unsupported.js";
import { effortUnsupported } from "./effort-unsupported.js";
import { forcedToolUnsupported } from "./forced-tool-unsupported.js";
import { invalidBudget } from "./invalid-budget.js";
import { limitTooSmall } from "./limit-too-small.js";
import { malformedThinking } from "./malformed-thinking.js";
import { manualThinking } from "./manual-thinking.js";
import { notAnalysed } from "./not-analysed.js";
import { obsoleteBeta } from "./obsolete-beta.js";
import { positionalContent } from "./positional-content.js";
import { prefillUnsupported } from "./prefill-unsupported.js";
import { retiredModel } from "./retired-model.js";
import { samplingUnsupported } from "./sampling-unsupported.js";
import { sdkTooOld } from "./sdk-too-old.js";
import { staleGuard } from "./stale-guard.js";
import { targetModel } from "./target-model.js";
import { toolVersionUnsupported } from "./tool-version-unsupported.js";
import { unknownModel } from "./unknown-model.js";
import { unusedSuppression } from "./unused-suppression.js";
import { unverifiedGuard } from "./unverified-guard.js";

export const RULES: Rule[] = [
  manualThinking,
  unknownModel,
  staleGuard,
  unverifiedGuard,
  adaptiveUnsupported,
  malformedThinking,
  effortUnsupported,
  samplingUnsupported,
  disabledUnsupported,
  forcedToolUnsupported,
  prefillUnsupported,
  toolVersionUnsupported,
  limitTooSmall,
  invalidBudget,
  obsoleteBeta,
  positionalContent,
  sdkTooOld,
  retiredModel,
  targetModel,
  notAnalysed,
  unusedSuppression,
];
