import { trace } from "../../../analysis/backward/trace.js";
import { NOWHERE } from "../../../analysis/context.js";
import { isSerialiser, dottedName } from "../../../analysis/idioms.js";
import { bindingOf } from "../../../analysis/names/bindings.js";
import { homeOf, textOf } from "../../../analysis/names/program.js";
import { homeFunctionOf } from "../../../analysis/places.js";
import type { Expression, Node } from "../../../languages/core/forms.js";
import { isWithin, unwrap, wrapped } from "../../../languages/core/tree.js";
import { extensionsOf } from "../../../languages/formats.js";
import { packageFilesMentioning } from "../../../project/search.js";
import type { Send } from "../../../scanner/sends/send.js";
import { isWrap, type Step } from "../contract.js";
import { batchParts, isRepeatableAt, modelOutOfReach } from "../steps.js";

export function wrapRequest({ node, root, model }: Send, name: string, parts: string[]): Step {
  if (!root || root.parent?.kind === "spread") {
    return {
      code: "unwritable",
      message: "the request is not in view where it is sent",
      at: node,
      help: "Pass the request to the client as an argument of its own, and run again.",
    };
  }
  if (model && !isRepeatableAt(model, root)) return modelOutOfReach(model);
  return { node: root, name, parts, model };
}

/** An object with a `toJSON` is not sent as the fields that it has. */
function maySerialiseItself({ node, root = node }: Send): boolean {
  const { program, file } = homeOf(root);
  return (
    trace(root, ["toJSON"], NOWHERE).some(({ state }) => state !== "absent") &&
    packageFilesMentioning(program.project, "toJSON(", extensionsOf("javascript"), file.path)
      .length > 0
  );
}

export function wrapBody(send: Send): Step {
  const own = maySerialiseItself(send) ? ["to-json"] : [];
  return wrapRequest(send, "adaptRequest", ["body", ...batchParts(send), ...own]);
}

const SIGNS = /(?<!as|de)sign(?!al)|hash|hmac|sha256/i;
const MEASURES = /content-length/i;

/** A signature or a length that is taken from the body apart must be taken from the adapted one. */
export function bodyWraps(send: Send): Step[] {
  const own = wrapBody(send);
  if (!isWrap(own)) return [own];
  const body = unwrap(own.node);
  const scope = homeFunctionOf(body);
  if (![SIGNS, MEASURES].some((pattern) => pattern.test(textOf(scope)))) return [own];

  const others = (bindingOf(body)?.references ?? []).filter(
    (use) => use !== body && isWithin(use, scope),
  );
  const copies = others.flatMap((use): Step[] => {
    const { parent } = wrapped(use);
    // With more arguments it is laid out for people.
    if (parent?.kind === "call" && isSerialiser(parent) && parent.args.length === 1) {
      return [wrapBody({ ...send, root: use })];
    }
    if (!isSigned(use)) return [];
    const help = "Serialise the body once, sign and send that text, and run again.";
    return [
      { code: "unwritable", message: "the body is signed apart from its send", at: use, help },
    ];
  });
  return [own, ...copies];
}

function isSigned(use: Expression): boolean {
  let above: Node | undefined = wrapped(use).parent;
  while (above?.kind === "entry" || above?.kind === "record") above = above.parent;
  return above?.kind === "call" && SIGNS.test(dottedName(above.callee));
}
