/** What the expression at a source may hold. */

import type { Constant, Expression } from "../languages/core/forms.js";
import { constantsOf } from "../analysis/evaluate/evaluate.js";
import { type Source, trace } from "../analysis/backward/trace.js";

export function originsOf({ node, context }: Source): Source[] {
  return trace(node as Expression, [], context);
}

export function constantsAt({ node, context }: Source): Constant[] | undefined {
  return constantsOf(node as Expression, context);
}
