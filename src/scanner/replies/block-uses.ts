/** What code does with a block that it has taken. */

import { callOn, dottedName, methodCall } from "../../analysis/idioms.js";
import { assignmentTo, bindingOf } from "../../analysis/names/bindings.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { unwrap, wrapped } from "../../languages/core/tree.js";
import { memberOn, viewOf } from "./members.js";
import type { Pick } from "./picks.js";
import { type Holder, placesOf } from "./places.js";

export type BlockKind = "text" | "thinking" | "other";

export interface BlockUse {
  /** The block, with the parentheses and casts around it. */
  place: Node;
  /** The read of its member, or the whole test. */
  node: Node;
  /** `pass` hands the block on, or reads what any block has. */
  does: "read" | "test" | "write" | "pass";
  /** The kind of block that has this member, or that is tested for. */
  kind?: BlockKind;
}

export function usesOf({ node, keys, content }: Pick): BlockUse[] {
  const [key] = keys ?? [];
  if (key !== undefined) return [member(node, node, key)];
  const isTarget = node.kind !== "variable" && content && node.end <= content.start;
  const holders = isTarget ? (bindingOf(node)?.references ?? []) : [node];
  return holders.flatMap((holder) => usesOfBlock(holder));
}

function usesOfBlock(block: Holder, seen = new Set<Holder>()): BlockUse[] {
  seen.add(block);
  const { whole, parts } = placesOf(block);
  return [
    ...whole.flatMap((place) => {
      const view = viewOf(place);
      return !view ? useAt(place) : seen.has(view) ? [] : usesOfBlock(view, seen);
    }),
    ...parts.map(({ variable, keys: [part = ""] }) => member(variable, variable, part)),
  ];
}

export const staysInView = ({ node }: { node: Holder }): boolean => !placesOf(node).isLost;

/** Whether all that becomes of the block is in view, and is a log or a look at its type. */
export function servesAnyBlock({ node, content, uses }: Pick & { uses: BlockUse[] }): boolean {
  // A pattern may as well take apart a pair that holds the list.
  if (node.kind === "variable" && !content) return true;
  const isOfAny = ({ place, node: use }: BlockUse): boolean =>
    use.end <= place.end || /type/i.test(moduleOf(use).text.slice(place.end, use.end));
  return staysInView({ node }) && uses.every(isOfAny);
}

function kindNamed(words: string): BlockKind | undefined {
  // Only the user's messages have such a block, so the code is about those.
  if (/\btool_result\b/.test(words)) return undefined;
  if (/thinking|reasoning|signature/i.test(words)) return "thinking";
  if (/tool|^(input|name|id)$/i.test(words)) return "other";
  return /(?<!con)text|^(citations|parsed)/i.test(words) ? "text" : undefined;
}

function member(place: Node, node: Node, word: string): BlockUse {
  const kind = kindNamed(word);
  if (!kind) return { place, node, does: "pass" };
  return { place, node, kind, does: /^(is|TryPick|has)[A-Z_]/.test(word) ? "test" : "read" };
}

/** A test, which names the kind of block somewhere beside `subject`. */
function testOf(place: Expression, subject: Node, node: Node): BlockUse {
  const { text } = moduleOf(node);
  const words =
    node.kind === "binary"
      ? textOf(node.left === subject ? node.right : node.left)
      : text.slice(node.start, subject.start) + text.slice(subject.end, node.end);
  const kind = kindNamed(words);
  return kind ? { place, node, does: "test", kind } : { place, node: subject, does: "pass" };
}

const TESTS = /^(isinstance|hasattr|array_key_exists|property_exists|is[A-Z_]\w*)$/;
const TESTING_METHODS = /^(is_a\?|kind_of\?|respond_to\?|has|equals|TryGetProperty)$/;

function isTest(node: Node | undefined): node is Expression {
  if (node?.kind === "binary") return ["==", "!=", "in"].includes(node.operator);
  if (node?.kind === "other") {
    // C#'s test has the span of its pattern alone.
    const from = Math.min(node.start, node.children[0]?.start ?? node.start);
    return /\s(is|instanceof)\s/.test(moduleOf(node).text.slice(from, node.end));
  }
  return node?.kind === "call" && TESTS.test(dottedName(node.callee));
}

function testOn(subject: Expression): Expression | undefined {
  const call = callOn(subject);
  if (call && TESTING_METHODS.test(methodCall(call)?.name ?? "")) return call;
  return isTest(subject.parent) ? subject.parent : undefined;
}

/** The member that is read or called: its word, and the expression that ends with it. */
function wordOn(object: Expression): { word: string; node: Expression } | undefined {
  const { key, node } = memberOn(object) ?? {};
  if (key !== undefined && node && node.kind !== "variable") return { word: key, node };
  const call = callOn(object);
  return call && { word: key ?? methodCall(call)?.name ?? "", node: call };
}

function castOf(node: Expression): BlockKind | undefined {
  if (node.kind !== "wrapper") return undefined;
  return (node.type && kindNamed(textOf(node.type))) ?? castOf(node.value);
}

export function useAt(place: Expression): BlockUse {
  const test = testOn(place);
  if (test) return testOf(place, place, test);
  const read = wordOn(place);
  const outer = wrapped(read?.node ?? place);
  if (assignmentTo(outer) || outer.parent?.kind === "deletion")
    return { ...member(place, outer, read?.word ?? ""), does: "write" };
  const typeTest = read && /^(type|Value|AsAny)$/i.test(read.word) ? testOn(outer) : undefined;
  if (typeTest) return testOf(place, outer, typeTest);
  const use = member(place, read?.node ?? unwrap(place), read?.word ?? "");
  const cast = use.kind ? undefined : (castOf(outer) ?? castOf(place));
  return cast ? { place, node: outer, does: "read", kind: cast } : use;
}
