/** The strings that a value which cannot be traced is made from. */

import { type Source, trace } from "../../analysis/backward/trace.js";
import { NEARBY } from "../../analysis/context.js";
import { spendFuel } from "../../analysis/fuel.js";
import { callOf, plainArguments } from "../../analysis/idioms.js";
import { bindingNaming, functionOf } from "../../analysis/names/calls.js";
import { isEnum } from "../../analysis/names/data-classes.js";
import { isSameKey } from "../../analysis/paths.js";
import type { Literal, Node } from "../../languages/core/forms.js";
import { unpackedFrom } from "../../languages/core/meanings.js";
import { childrenOf, keyOf, literalValue } from "../../languages/core/tree.js";
import { spelledIds } from "./spelling.js";

/** How many names are followed, one behind the other. */
const DEEPEST = 3;

/** The strings in the nodes and in what their names stand for. With `key`, only those under it. */
export function stringsIn(nodes: Node[], key: string | undefined, depth = 0): Literal[] {
  spendFuel();
  return nodes.flatMap((node): Literal[] => {
    // An enum's members are its values.
    if (node.kind === "class" && isEnum(node)) return stringsIn(node.members, undefined, depth);
    const makesDefault =
      node.kind === "function" && !node.parameters.length && node.body.statements.length === 1;
    if ((node.kind === "function" && !makesDefault) || node.kind === "class") return [];
    if (node.kind === "literal") return key === undefined ? [node] : [];
    if (node.kind === "name") {
      const ends = depth < DEEPEST ? trace(node, [], NEARBY).map((one) => one.node) : [];
      const values = ends.filter(({ kind }) => kind !== "name");
      return stringsIn(values, key, depth + 1);
    }
    const label =
      node.kind === "entry"
        ? keyOf(node)
        : node.kind === "list" && node.items[0]?.kind === "literal" && node.items[0].value;
    const isFound = key !== undefined && typeof label === "string" && isSameKey(label, key);
    const children = childrenOf(node).filter((child) => !!child);
    return stringsIn(children, isFound ? undefined : key, depth);
  });
}

/** What the value is made from: a call's parts, a loop's collection, the data beside a callback. */
export function ingredientsOf({ node, rest }: Source): Literal[] {
  const key = rest.findLast((one) => typeof one === "string" && !/^-?\d+$/.test(one));
  const within = (nodes: Node[]): Literal[] => stringsIn(nodes, key as string | undefined);
  // `registry.model("chat")` names its row.
  const [label] =
    node.kind === "call" && key === undefined ? plainArguments(node).map(literalValue) : [];
  const labelled = typeof label === "string" ? stringsIn([node], label) : [];
  if (labelled.length) return labelled;
  if (node.kind === "call" || node.kind === "class") return within([node]);
  if (node.kind === "other") return within([unpackedFrom(node) ?? []].flat());
  if (node.kind === "function") return within([node.body]);
  if (node.kind === "variable" && node.parent?.kind === "loop")
    return within(node.parent.over ? [node.parent.over] : []);
  if (node.kind !== "parameter") return [];
  const callback = functionOf(node);
  // A comprehension's clauses stand beside what it goes through.
  if (callback.parent?.kind === "other")
    return within(callback.parent.children.filter((one) => one !== callback));
  const uses = [callback, ...(bindingNaming(callback)?.references ?? [])];
  return uses.flatMap((use) =>
    use.parent?.kind === "call" && !callOf(use) ? within(use.parent.args) : [],
  );
}

/** The end of a text whose start is chosen at run time, as a region's prefix is. */
export function afterPrefix({ node, context }: Source): Literal[] {
  if (node.kind !== "template" && node.kind !== "binary") return [];
  const parts =
    node.kind === "template"
      ? node.parts.filter((part) => literalValue(part) !== "")
      : [node.right];
  return spelledIds(node, context) ? [] : stringsIn(parts.slice(-1), undefined);
}
