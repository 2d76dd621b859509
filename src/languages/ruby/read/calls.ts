import type { Call, Expression, Member, Span } from "../../core/forms.js";
import { build, type SyntaxNode } from "../../core/tree-sitter/index.js";
import { isLocal, type Read } from "./context.js";
import { readCallable } from "./definitions.js";

/** These give back the value as a request would send it. */
const PASS_THROUGH = /^(freeze|to_s|to_sym)$/;
/** Methods of Ruby's own classes. Without arguments, any other is read as an attribute. */
const CORE_METHODS =
  /[?!]$|^to_|^as_json$|^(new|call|clear|clone|compact|dup|deep_\w+|\w+_keys|with_indifferent_access|downcase|upcase|strip|first|last|keys|values|sample|shift|pop|max|min|floor|ceil|round|presence|inspect)$/;

/** A name that no local has is a call of a method. */
export function readIdentifier(node: Span & { text: string }, read: Read): Expression {
  const name = build.name(node, node.text);
  return isLocal(node.text, read.context.scope) ? name : build.call(node, name, []);
}

export function readCall(node: SyntaxNode, read: Read): Expression {
  const [receiver, method] = [node.child("receiver"), node.child("method")];
  const key = method ?? { start: node.end, end: node.end, text: "call" };
  if (!receiver) return readArguments(node, build.name(key, key.text), read);

  const object = read.expression(receiver);
  const access = build.dot(build.between(node, key), object, key);
  if (!node.child("arguments") && !node.child("block")) {
    if (PASS_THROUGH.test(key.text)) return build.wrapper(node, object);
    const isOwn = /^(self|constant|scope_resolution)$/.test(receiver.type);
    if (!isOwn && !CORE_METHODS.test(key.text)) return access;
  }

  const tapped = key.text === "tap" ? readTap(node, object, read) : undefined;
  if (tapped) return tapped;

  const call = readArguments(node, access, read);
  const [only, second] = call.args;
  const keys = call.args.filter((argument) => argument.kind !== "spread");
  if (key.text === "dig" && only && keys.length === call.args.length) {
    const at = (part: Expression): Span =>
      part === keys.at(-1) ? node : build.between(node, part);
    return keys.reduce((inner, part) => build.index(at(part), inner, part), object);
  }
  if (!only || second || only.kind === "spread") return call;
  if (/^(include|key|has_key)\?$/.test(key.text)) return build.binary(node, "in", only, object);
  return key.text === "match?" ? readMatching(node, object, only) : call;
}

/** `value.tap { |name| … }` is a call of the block, which then gives back its parameter. */
function readTap(node: SyntaxNode, value: Expression, read: Read): Call | undefined {
  const block = node.child("block");
  const [parameter, another] = block?.child("parameters")?.named ?? [];
  if (!block || parameter?.type !== "identifier" || another) return undefined;
  if (/\b(next|break|return)\b/.test(block.text)) return undefined;
  const callee = readCallable(block, read, false);
  const end = { start: block.end, end: block.end };
  const result = build.returnStatement(end, build.name(end, parameter.text));
  callee.body.statements.push({ ...result, implicit: true });
  return build.call(node, callee, [value]);
}

/** Ruby takes the string and the pattern in either order. A constant is most likely the pattern. */
export function readMatching(at: Span, left: Expression, right: Expression): Expression {
  const isConstant = (side: Expression) => side.kind === "name" && /^[A-Z]/.test(side.name);
  const patternFirst =
    left.kind === "pattern" || (right.kind !== "pattern" && isConstant(left) && !isConstant(right));
  return patternFirst
    ? build.binary(at, "matches", right, left)
    : build.binary(at, "matches", left, right);
}

/** A block is passed as the last argument before the keywords. */
function readArguments(node: SyntaxNode, callee: Expression, read: Read): Call {
  const { items, members } = readItems(node.child("arguments"), read);
  const block = node.child("block");
  return build.call(node, callee, block ? [...items, readCallable(block, read)] : items, members);
}

/** The contents of brackets or of an argument list, which may end in a hash with no braces. */
export function readItems(
  list: SyntaxNode | undefined,
  read: Read,
): { items: Call["args"]; members: Member[] } {
  const items: Call["args"] = [];
  const members: Member[] = [];
  for (const item of list?.named ?? []) {
    if (item.type === "pair") members.push(readPair(item, read));
    else if (item.type === "hash_splat_argument")
      members.push(build.spread(item, read.inner(item)));
    else if (/^(splat|forward)_argument$/.test(item.type))
      items.push(build.spread(item, read.inner(item)));
    else items.push(read.expression(item));
  }
  return { items, members };
}

function readPair(pair: SyntaxNode, read: Read): Member {
  const key = read.field(pair, "key");
  if (pair.child("value")) return build.entry(pair, key, read.field(pair, "value"));
  const name = pair.child("key") ?? pair;
  const value = /^[A-Z]/.test(name.text) ? build.name(name, name.text) : readIdentifier(name, read);
  return { ...build.entry(pair, key, value), shorthand: true };
}

/** The items of an array, or the values of a `return`. */
export function readValues(list: SyntaxNode, read: Read): Call["args"] {
  const { items, members } = readItems(list, read);
  return build.call(list, build.other(list), items, members).args;
}
