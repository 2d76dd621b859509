import type { Call, Expression, Member } from "../../core/forms.js";
import { build, type Reader, type SyntaxNode } from "../../core/tree-sitter/index.js";

/** Unpacking an array with string keys passes named arguments, so it is read as one of them. */
export function readCall(node: SyntaxNode, callee: Expression, read: Reader): Call {
  const positional: Expression[] = [];
  const named: Member[] = [];
  for (const argument of node.find("arguments")?.named ?? []) {
    const key = argument.child("name");
    const value = argument.named.at(-1) ?? argument;
    if (value.type === "variadic_unpacking") named.push(build.spread(argument, read.inner(value)));
    else if (!key) positional.push(read.expression(value));
    else named.push(build.entry(argument, build.literal(key, key.text), read.expression(value)));
  }
  return build.call(node, callee, positional, named);
}

/** The functions that other languages write as operators or methods are read as those. */
export function readFunctionCall(node: SyntaxNode, read: Reader): Expression {
  const call = readCall(node, read.field(node, "function"), read);
  const [first, second] = call.args.filter(isPositional);
  if (call.callee.kind !== "name" || !first) return call;
  const isPlain = node.find("arguments")?.named.length === (second ? 2 : 1);
  const method = (text: string, args: Expression[]) =>
    build.call(node, build.dot(node, first, { ...build.span(call.callee), text }), args);

  switch (call.callee.name) {
    case "in_array":
    case "array_key_exists":
      return second && call.args.slice(2).every(({ kind }) => kind === "literal")
        ? build.binary(node, "in", first, second)
        : call;
    case "compact":
      return compacted(node, call) ?? call;
    case "data_get":
      return (isPlain && second && dottedLookup(node, first, second)) || call;
    case "strtolower":
      return isPlain ? method("lower", []) : call;
    case "str_ends_with":
      return isPlain && second ? method("endswith", [second]) : call;
    case "preg_match": {
      // Its result is a number, which a comparison would tell from a match.
      const isCompared = /^[=!<>]/.test(node.parent?.child("operator")?.type.slice(0, 2) ?? "");
      const isNegated = node.parent?.type === "unary_op_expression";
      const pattern = isPlain && (isNegated || !isCompared) ? patternIn(first) : undefined;
      return pattern && second ? build.binary(node, "matches", second, pattern) : call;
    }
    default:
      return call;
  }
}

/** `compact("a")` holds what `["a" => $a]` does, and has no entry that an edit could change. */
function compacted(node: SyntaxNode, { args }: Call): Expression | undefined {
  const entries = args.flatMap((key) =>
    key.kind === "literal" ? [build.entry(key, key, build.name(key, `$${key.value}`))] : [],
  );
  if (entries.length < args.length) return undefined;
  const keeps = build.record(node, entries);
  return { ...build.other(node, [keeps]), keeps };
}

/** Laravel's `data_get($array, "a.b")`. */
function dottedLookup(
  node: SyntaxNode,
  array: Expression,
  path: Expression,
): Expression | undefined {
  if (path.kind !== "literal" || !/^[\w.]+$/.test(String(path.value))) return undefined;
  return String(path.value)
    .split(".")
    .reduce((inner, key) => build.index(node, inner, build.literal(path, key)), array);
}

function isPositional(argument: Call["args"][number]): argument is Expression {
  return (
    argument.kind !== "spread" && (argument.kind !== "record" || argument.notation === "literal")
  );
}

function patternIn(text: Expression): Expression | undefined {
  if (text.kind !== "literal" || typeof text.value !== "string") return undefined;
  const [, , source, flags = ""] = /^([/#~])([^]*)\1([iu]*)$/.exec(text.value) ?? [];
  return source === undefined ? undefined : { kind: "pattern", ...build.span(text), source, flags };
}
