/** Code that counts on the keys which a body has as text, and which any edit would change. */

import { flowOf } from "../../analysis/forward/flow.js";
import { callOn, dottedName, plainArguments } from "../../analysis/idioms.js";
import { bindingOf } from "../../analysis/names/bindings.js";
import { trace } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { textOf } from "../../analysis/names/program.js";
import { isHarmless } from "../../analysis/ownership.js";
import { homeFunctionOf, inSameFunction, scopeAround } from "../../analysis/places.js";
import type { Call, Expression, Node } from "../../languages/core/forms.js";
import { isWithin, wrapped } from "../../languages/core/tree.js";
import { memo } from "../../util/memo.js";
import { isParsed, isTransport, serialiserOf } from "./http.js";
import type { Send } from "./send.js";

const EDITED_WORD = /thinking|budget|enabled/i;

/** The second argument of `JSON.stringify`, unless it is sure to treat all keys alike. */
function keyFilterOf(serialiser: Call): Expression | undefined {
  const [, replacer] = plainArguments(serialiser);
  if (!replacer || !dottedName(serialiser.callee).endsWith("JSON.stringify")) return undefined;
  const picksKeys = trace(replacer, [], NOWHERE).some(({ node }) => {
    if (node.kind !== "function") return node.kind !== "literal";
    const [key] = node.parameters[0]?.variables ?? [];
    return !!key && !!bindingOf(key)?.references.length;
  });
  return picksKeys ? replacer : undefined;
}

/** A comparison or a call that puts the text beside a word of the setting. */
function searchOf(text: Expression): Node | undefined {
  const use = callOn(text) ?? text.parent;
  if (use?.kind !== "binary" && use?.kind !== "call") return undefined;
  if (use.kind === "call" ? isHarmless(use) || isTransport(use) : use.operator === "+")
    return undefined;
  const isWord = (operand: Node): boolean =>
    operand.kind === "access"
      ? isWord(operand.object)
      : operand.kind !== "spread" &&
        trace(operand as Expression, [], NOWHERE).some(
          ({ node }) => /^(literal|pattern)$/.test(node.kind) && EDITED_WORD.test(textOf(node)),
        );
  const operands = use.kind === "call" ? [use.callee, ...use.args] : [use.left, use.right];
  return operands.some(isWord) ? use : undefined;
}

/** Where the text is parsed, and what comes out is given another model. */
export function modelAfterParsing({ root }: Send): Node | undefined {
  const serialiser = root && serialiserOf(root);
  return (serialiser ? flowOf(serialiser, "near").touches : []).find(
    ({ key, path, writes, steps }) =>
      writes && key === "model" && !path.length && steps.some(isParsed),
  )?.node;
}

export const readerOfText = memo(({ root }: Send): Node | undefined => {
  const serialiser = root && serialiserOf(root);
  if (!serialiser) return undefined;
  const texts = [...flowOf(serialiser, "near").arrivals.values()].flatMap(({ steps }) =>
    steps.some(isParsed) ? [] : steps.slice(-1).filter(({ path }) => !path.length),
  );
  return keyFilterOf(serialiser) ?? texts.map(({ node }) => searchOf(wrapped(node))).find(Boolean);
});

/** A helper that serialises the body again, for its length or its signature. A wrap of the send does not reach it. */
export function measurerOf({ root }: Send): Node | undefined {
  const body = root && serialiserOf(root) && bindingOf(root);
  if (!body) return undefined;
  return body.references
    .filter((use) => use !== root && inSameFunction(use, root))
    .flatMap((use) => flowOf(use, "near").routes)
    .flatMap(({ steps }) => steps.map(({ node }) => node))
    .find(
      (node) =>
        serialiserOf(node) &&
        !isWithin(node, homeFunctionOf(root)) &&
        /content.length|hmac|signature/i.test(textOf(scopeAround(node))),
    );
}
