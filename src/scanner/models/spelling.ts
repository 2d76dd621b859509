/** Reads a model id that is written as an SDK constant, or put together from strings. */

import type { Source } from "../../analysis/backward/trace.js";
import type { Context } from "../../analysis/context.js";
import { constantsOf } from "../../analysis/evaluate/evaluate.js";
import { dottedName } from "../../analysis/idioms.js";
import type { Expression } from "../../languages/core/forms.js";
import { isSdkConstant } from "../../models/catalogue.js";

/** `Model.CLAUDE_OPUS_4_7`: a name from the SDK, which is not in view. */
export function sdkConstant({ node, rest, trail }: Source): string | undefined {
  const last =
    rest.filter((key) => key !== "value").at(-1) ??
    (node.kind === "import" ? node.imported : dottedName(node).split(".").at(-1));
  const names = trail.map((step) => dottedName(step));
  const fromEnvironment = names.some((name) => /(^|\.)(env|environ|ENV)\b/.test(name));
  const fromSdk =
    (node.kind === "import" || node.kind === "name") && names.some((name) => /Model/.test(name));
  return typeof last === "string" && fromSdk && !fromEnvironment && isSdkConstant(last)
    ? last
    : undefined;
}

const MOST_SPELLINGS = 64;

function joinedParts(node: Expression): Expression[] {
  if (node.kind === "template") return node.parts;
  return node.kind === "binary" && node.operator === "+" ? [node.left, node.right] : [node];
}

/** Every string that a literal, a template or a concatenation may be. */
export function spelledIds(node: Expression, context: Context): string[] | undefined {
  let ids = [""];
  for (const part of joinedParts(node)) {
    const values = constantsOf(part, context);
    if (
      !values?.every((value) => typeof value === "string") ||
      values.length * ids.length > MOST_SPELLINGS
    )
      return undefined;
    ids = ids.flatMap((start) => values.map((value) => start + value));
  }
  return ids;
}
