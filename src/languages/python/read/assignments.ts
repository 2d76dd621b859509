import type { Expression, Statement } from "../../core/forms.js";
import { build, type SyntaxNode } from "../../core/tree-sitter/index.js";
import { invented } from "../invented.js";
import { outermostName, readAnnotation, readType } from "./annotations.js";
import { isExported, type Read } from "./context.js";
import { operatorOf } from "./expressions.js";
import { assignUnknown, isSequence, isStarred, leavesOf } from "./targets.js";

const UPPER_CASE = /^_*[A-Z][A-Z\d_]*$/;

/** One statement may give several forms. They all take its span. */
export function readAssignment(node: SyntaxNode, read: Read): Statement[] | undefined {
  const targets: SyntaxNode[] = [];
  let value: SyntaxNode | undefined = node;
  for (; value?.type === "assignment"; value = value.child("right")) {
    targets.push(...value.all("left"));
  }
  const [target, second] = targets;
  if (!target) return undefined;
  if (!value) return [readBareAnnotation(node, target, read)];

  if (!second && !isSequence(target)) {
    const alias = readAlias(node, target, value, read);
    return [alias ?? assign(node, target, read.expression(value), read)];
  }
  if (!second && unpacksPairwise(target, value)) {
    const targetItems = target.named;
    return value.named.map((item, place) =>
      assign(node, targetItems[place] ?? target, read.expression(item), read, true),
    );
  }
  if (value.type === "none" && !targets.some(isSequence)) {
    return targets.map((each) => assign(node, each, invented(read.expression(value)), read, true));
  }
  const unknown = assignUnknown(node, targets, read, read.expression(value));
  return [build.evaluation(node, build.other(node, unknown))];
}

export function readAugmented(node: SyntaxNode, read: Read): Statement {
  const operator = operatorOf(node.child("operator")?.type.slice(0, -1));
  const [target, value] = [read.field(node, "left"), read.field(node, "right")];
  if (operator) return build.assignment(node, target, value, { operator });
  return build.assignment(
    node,
    target,
    invented(build.other(node, [read.field(node, "left"), value])),
  );
}

/** `type X = …`. The grammar also takes `type(x).y = …` for one. */
export function readTypeStatement(node: SyntaxNode, read: Read): Statement | undefined {
  const name = /^\p{ID_Continue}+/u.exec(node.child("left")?.text ?? "")?.[0];
  const value = node.child("right");
  if (!value) return undefined;
  if (!name) {
    const unknown = invented(build.other(value, [read.expression(value)]));
    return build.assignment(node, invented(read.field(node, "left")), unknown);
  }
  return { kind: "type-declaration", ...build.span(node), name, type: readType(value, read) };
}

function readAlias(
  node: SyntaxNode,
  target: SyntaxNode,
  value: SyntaxNode,
  read: Read,
): Statement | undefined {
  if (target.type !== "identifier") return undefined;
  const annotation = node.child("type");
  const isAlias = annotation
    ? outermostName(annotation) === "TypeAlias"
    : /^(\w+\.)?(Literal|Union|Optional|Annotated)\[/.test(value.text);
  if (!isAlias) return undefined;
  const type = readType(value, read);
  return { kind: "type-declaration", ...build.span(node), name: target.text, type };
}

function readBareAnnotation(node: SyntaxNode, target: SyntaxNode, read: Read): Statement {
  if (target.type === "identifier") return declare(node, target, undefined, read);
  const type = readAnnotation(node.child("type"), read);
  return build.evaluation(
    node,
    build.other(node, [read.expression(target), ...(type ? [type] : [])]),
  );
}

function assign(
  node: SyntaxNode,
  target: SyntaxNode,
  value: Expression,
  read: Read,
  partial = false,
): Statement {
  const [leaf = target] = leavesOf(target);
  if (leaf.type === "identifier" && isInClass(read)) {
    return { ...declare(node, leaf, value, read), ...(partial && { partial }) };
  }
  const type = readAnnotation(node.child("type"), read);
  return build.assignment(node, read.expression(leaf), value, {
    type,
    ...(partial && { partial }),
  });
}

function isInClass({ context }: Read): boolean {
  return context.scope.kind === "class" || context.scope.kind === "enum";
}

function declare(
  node: SyntaxNode,
  name: SyntaxNode,
  value: Expression | undefined,
  read: Read,
): Statement {
  const annotation = node.child("type");
  const isFinal = annotation !== undefined && outermostName(annotation) === "Final";
  const isConstant = isFinal || UPPER_CASE.test(name.text) || read.context.scope.kind === "enum";
  return build.declaration(node, [build.variable(name, name.text)], {
    value,
    type: readAnnotation(annotation, read),
    exported: isExported(name.text, read),
    ...(isInClass(read) ? { constant: isConstant && value !== undefined } : { hoisted: true }),
  });
}

/** Python reads all the values first, so `a, b = b, a` is not one assignment after another. */
function unpacksPairwise(target: SyntaxNode, value: SyntaxNode): boolean {
  const [targets, values] = [target.named, value.named];
  if (!isSequence(value) || targets.length !== values.length) return false;
  if (targets.some(isSequence) || [...targets, ...values].some(isStarred)) return false;
  const written = new Set<string | undefined>();
  return values.every((item, place) => {
    const isUnaffected = !wordsOf(item).some((word) => written.has(word));
    written.add(wordsOf(targets[place] ?? target)[0]);
    return isUnaffected;
  });
}

function wordsOf(node: SyntaxNode): string[] {
  return node.text.match(/\p{ID_Continue}+/gu) ?? [];
}
