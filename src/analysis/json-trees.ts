/** Java's and C#'s JSON trees, whose `toString` is their serialiser. */

import type { Expression } from "../languages/core/forms.js";
import type { Module } from "../languages/core/language.js";
import { keyOf, unwrap } from "../languages/core/tree.js";
import { memo } from "../util/memo.js";
import { moduleOf } from "./names/program.js";

const TYPE = String.raw`(?:J(?:SON|son)?Object|JsonNode|ObjectNode|JToken)`;
const DECLARED = new RegExp(
  String.raw`\b${TYPE}\??\s+(\w+)|\bvar\s+(\w+)\s*=\s*(?:new ${TYPE}|${TYPE}\.|[\w.()]*ObjectNode\()`,
  "g",
);

/** The variables, fields and methods that the module declares as trees. */
const treeNamesIn = memo(({ text, language }: Module) => {
  const found = language.fieldsInScope ? [...text.matchAll(DECLARED)] : [];
  return new Set(found.map(([, typed, inferred]) => typed ?? inferred));
});

export function isJsonTree(expression: Expression): boolean {
  const node = unwrap(expression);
  if (node.kind === "call") return isJsonTree(node.callee);
  if (node.kind === "record") return !!moduleOf(node).language.fieldsInScope && !node.typeName;
  const name = node.kind === "access" ? keyOf(node) : node.kind === "name" && node.name;
  return !!name && treeNamesIn(moduleOf(node)).has(name);
}
