/** The JSON trees of Jackson, Gson, org.json and JSON-P, which are read as maps. */

import { Unspellable } from "../core/edits.js";
import type { Printer } from "../core/printing/index.js";
import type { SyntaxNode } from "../core/tree-sitter/index.js";
import { typeNameOf } from "./types.js";

const STARTS_TREE = /^(createObjectNode|objectNode|createObjectBuilder)$/;

/** Trees that take no `Map` as a value. */
const STRICT_TREE = /ObjectNode|\bJsonObject|\.putObject\(|createObjectBuilder/;

export function methodOf(call: SyntaxNode): string {
  return call.type === "method_invocation" ? (call.child("name")?.text ?? "") : "";
}

export function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  return call.child("arguments")?.named ?? [];
}

export function isEmptyTree(node: SyntaxNode): boolean {
  if (argumentsOf(node).length > 0) return false;
  if (node.type !== "object_creation_expression") return STARTS_TREE.test(methodOf(node));
  return /^(JSON|Json)Object$/.test(typeNameOf(node.child("type"))) && !node.find("class_body");
}

/** `parent.putObject("key")` makes an empty object, stores it and gives it back. */
export function isNewChild(call: SyntaxNode): boolean {
  return methodOf(call) === "putObject" && argumentsOf(call).length === 1;
}

/** Whether the call stores its second argument under its first. Lists have `set` and `add` too. */
export function isPut(call: SyntaxNode): boolean {
  const [method, [key, value, extra]] = [methodOf(call), argumentsOf(call)];
  if (!key || !value || extra) return false;
  if (/^(put|fluentPut$|addProperty$)/.test(method)) return true;
  const isKey = key.type === "string_literal" || /^([\w.]+\.)?[A-Z][A-Z_]+$/.test(key.text);
  return isKey && (method === "set" || method === "add");
}

/** New keys are written as for a `Map`. The adapter takes the trees that this would not compile for. */
export function refuseTrees({ source }: Printer): void {
  if (STRICT_TREE.test(source.text)) {
    throw new Unspellable("the request may be a JSON tree, which takes no map as a value");
  }
}
