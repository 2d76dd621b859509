/** Ways to hand a body to a client, other than as an argument of the call that sends it. */

import { keywordArguments, methodCall, dottedName, plainArguments } from "../../analysis/idioms.js";
import { bindingOf, valueOfDefinition } from "../../analysis/names/bindings.js";
import { textOf } from "../../analysis/names/program.js";
import type { Assignment, Call, Expression, Node } from "../../languages/core/forms.js";
import { enclosing, keyOf, unwrap, walk, wrapped } from "../../languages/core/tree.js";

const BUFFER = /bytes\.(New)?Buffer|strings\.Builder|io\.Pipe/;

/** Go's `json.NewEncoder(&buffer).Encode(body)`. One that writes a reply or a file sends nothing. */
export function encodesIntoBuffer(call: Call): boolean {
  const method = methodCall(call);
  if (method?.name !== "Encode") return false;
  const [stored] = bindingOf(unwrap(method.object))?.definitions.map(valueOfDefinition) ?? [];
  const encoder = unwrap(stored ?? method.object);
  if (encoder.kind !== "call" || !dottedName(encoder).endsWith(".NewEncoder")) return false;
  let isBuffer = false;
  for (const writer of plainArguments(encoder)) {
    walk(writer, (node) => {
      const declaration = bindingOf(node)?.definitions[0]?.parent;
      isBuffer ||= declaration?.kind === "declaration" && BUFFER.test(textOf(declaration));
    });
  }
  return isBuffer;
}

/** The call whose block sets the body: `post(url) { |request| request.body = body }`. */
export function callFilledBy({ target }: Assignment): Call | undefined {
  if (target.kind !== "access" || keyOf(target) !== "body") return undefined;
  const owner = bindingOf(target.object)?.definitions[0]?.parent;
  const block = owner?.kind === "parameter" ? enclosing(owner, "function") : undefined;
  const around = block?.parent;
  // `Post.new(url).tap { … }` is read as a call of the block.
  const call = around?.kind === "call" && around.callee === block ? around.args[0] : around;
  return call?.kind === "call" ? call : undefined;
}

/** What is given the options: as they are written, or as in `post(url, **options)`. */
export function takerOfOptions(options: Expression): Node | undefined {
  const { parent } = wrapped(options);
  const [only, another] = (parent?.kind === "assignment" && bindingOf(parent)?.references) || [];
  const keywords = only?.parent?.kind === "spread" && !another ? only.parent.parent : undefined;
  return keywords?.kind === "record" && keywords.notation === "arguments"
    ? keywords.parent
    : parent;
}

/** The `ruby-anthropic` gem's `client.messages(parameters: body)`. */
export function bodyOfParameters(call: Call): Expression | undefined {
  if (methodCall(call)?.name !== "messages") return undefined;
  const entries = keywordArguments(call)?.members;
  return entries?.find((one) => one.kind === "entry" && keyOf(one) === "parameters")?.value;
}
