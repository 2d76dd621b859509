/** Reads chains of builder calls as records, and as setters where they are statements. */

import type { Assignment, Entry, Expression, Member } from "../core/forms.js";
import { build, type Reader, type SyntaxNode } from "../core/tree-sitter/index.js";
import { argumentsOf, isEmptyTree, isNewChild, isPut, methodOf } from "./trees.js";
import { MAP_TYPE, typeNameOf } from "./types.js";

const STARTS_BUILDER = /^(builder|newBuilder)$/;

const buildersByFile = new WeakMap<SyntaxNode, Set<string>>();

/** The variables that the file declares as builders, by their type or their first value. */
function builderNames(within: SyntaxNode): Set<string> {
  let root = within;
  while (root.parent) root = root.parent;
  const known = buildersByFile.get(root);
  if (known) return known;

  const names = new Set<string>();
  buildersByFile.set(root, names);
  const visit = (node: SyntaxNode): void => {
    if (node.type === "variable_declarator" || node.type === "formal_parameter") {
      const type = typeNameOf(node.child("type") ?? node.parent?.child("type"));
      const value = node.child("value");
      const chain = value && chainOf(value);
      if (/(?<!String)Builder$/.test(type) || (chain && !chain.isBuilt && type === "var")) {
        names.add(node.child("name")?.text ?? "");
      }
    }
    node.children.forEach(visit);
  };
  visit(root);
  return names;
}

function isBuilderVariable(node: SyntaxNode): boolean {
  const isField = node.type === "field_access" && node.child("object")?.type === "this";
  const name = isField ? node.child("field") : node;
  if (name?.type !== "identifier") return false;
  return builderNames(node).has(name.text) || /^([a-z]\w*B|b)uilder$/.test(name.text);
}

interface Chain {
  /** What the calls are made on. */
  head: SyntaxNode;
  /** In source order, without `build()`. */
  calls: SyntaxNode[];
  isBuilt: boolean;
}

function startsChain(node: SyntaxNode): boolean {
  if (isEmptyTree(node)) return true;
  const method = methodOf(node);
  const isStart = STARTS_BUILDER.test(method) || method === "toBuilder";
  if (isStart) return node.child("object") !== undefined && argumentsOf(node).length === 0;
  return isBuilderVariable(node);
}

function chainOf(node: SyntaxNode): Chain | undefined {
  if (node.type !== "method_invocation") return undefined;
  const isBuilt = methodOf(node) === "build" && argumentsOf(node).length === 0;
  const calls: SyntaxNode[] = [];
  let head = isBuilt ? node.child("object") : node;
  while (head && !startsChain(head)) {
    const object = head.type === "method_invocation" ? head.child("object") : undefined;
    // Only `build()` shows that calls on anything else were a builder's.
    if (!object || object.type === "this" || argumentsOf(head).length === 0) {
      if (isBuilt && (!object || !hasStart(object))) break;
      if (!object || methodOf(head) === "build") return undefined;
    }
    calls.push(head);
    head = object;
  }
  // A tree has methods that read it, and ones that give a child.
  if (head && isEmptyTree(head) && !calls.every(isPut)) return undefined;
  return head && { head, calls: calls.reverse(), isBuilt };
}

function hasStart(node: SyntaxNode | undefined): boolean {
  if (!node || methodOf(node) === "build") return false;
  return startsChain(node) || (methodOf(node) !== "" && hasStart(node.child("object")));
}

/** It spans the call from its dot to its closing parenthesis. */
function readEntry(call: SyntaxNode, read: Reader): Entry {
  const at = build.between(call.find(".") ?? call, call);
  const given = argumentsOf(call).map((argument) => read.expression(argument));
  const [first, second] = given;
  if (first && second && isPut(call)) return build.entry(at, first, second);
  const key = build.literal(call.child("name") ?? call, methodOf(call));
  const value = first && !second ? first : build.other(call.child("arguments") ?? call, given);
  return build.entry(at, key, value);
}

export function readBuilder(node: SyntaxNode, read: Reader): Expression | undefined {
  const chain = chainOf(node);
  if (!chain) return undefined;
  const { head, calls } = chain;
  const members: Member[] = calls.map((call) => readEntry(call, read));
  const object = head.child("object");
  if (object && STARTS_BUILDER.test(methodOf(head)) && /^[\w.\s]+$/.test(object.text)) {
    const typeName = object.text.replace(/\s/g, "");
    return build.record(node, members, "builder", MAP_TYPE.test(typeName) ? undefined : typeName);
  }
  if (!isEmptyTree(head)) {
    const base = object && methodOf(head) === "toBuilder" ? object : head;
    members.unshift(build.spread(head, base === node ? read.other(base) : read.expression(base)));
  }
  return build.record(node, members, "builder");
}

/** The puts that end an expression, and what they are made on. */
function putsOf(node: SyntaxNode): Chain {
  const chain: Chain = { head: node, calls: [], isBuilt: false };
  for (
    let object;
    isPut(chain.head) && (object = chain.head.child("object"));
    chain.head = object
  ) {
    chain.calls.unshift(chain.head);
  }
  return chain;
}

/** `parent.putObject("key").put("a", 1)`, as the object and the place where it is stored. */
export function readNewChild(
  node: SyntaxNode,
  read: Reader,
): { target: Expression; value: Expression } | undefined {
  const { head, calls } = putsOf(node);
  const [parent, [key], dot] = [head.child("object"), argumentsOf(head), head.find(".")];
  if (!isNewChild(head) || !parent || !key || !dot) return undefined;
  const target = build.index(
    build.between(parent, key),
    read.expression(parent),
    read.expression(key),
  );
  const entries = calls.map((call) => readEntry(call, read));
  return { target, value: build.record(build.between(dot, node), entries, "builder") };
}

/** The calls of `builder.a(1).b(2);`, `builder = builder.a(1);` or `map.put("a", 1);`. */
export function readSetters(statement: SyntaxNode, read: Reader): Assignment[] | undefined {
  const written = statement.type === "expression_statement" ? statement.named[0] : statement;
  const isAssigned = written?.type === "assignment_expression";
  const node = isAssigned ? written.child("right") : written;
  if (!node) return undefined;

  let chain = chainOf(node);
  if (chain && (chain.isBuilt || !isBuilderVariable(chain.head))) return undefined;
  if (!chain && !isAssigned) {
    const child = readNewChild(node, read);
    if (child) return [build.assignment(statement, child.target, child.value, { setter: true })];
    chain = putsOf(node);
  }
  if (!chain || chain.calls.length === 0) return undefined;
  const { head, calls } = chain;
  if (isAssigned && written.child("left")?.text !== head.text) return undefined;
  if (calls.length > 1 && head.type === "method_invocation") return undefined;

  return calls.map((call) => {
    const { key, value } = readEntry(call, read);
    const object = read.expression(head);
    const notation = isPut(call) ? "index" : "dot";
    const target = { ...build.index(build.between(head, key), object, key), notation } as const;
    return build.assignment(statement, target, value, { setter: true });
  });
}
