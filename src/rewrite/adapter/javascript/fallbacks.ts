import {
  isNothing,
  providerOf,
  type Source,
  trace,
  traceWritten,
} from "../../../analysis/backward/trace.js";
import { NOWHERE } from "../../../analysis/context.js";
import { ANY_ITEM, type KeyPath } from "../../../analysis/paths.js";
import { FALLBACKS_OF_BODY, FALLBACKS_OF_GATEWAY } from "../../../dialects/doubts.js";
import type { Node } from "../../../languages/core/forms.js";
import { keyOf } from "../../../languages/core/tree.js";
import type { Send } from "../../../scanner/sends/send.js";
import type { Obstacle } from "../../obstacle.js";
import type { AdapterOptions } from "../contract.js";

/** Where a request names models that a gateway, or the API, tries after its own. */
const FALLBACKS: KeyPath[] = [
  ...FALLBACKS_OF_BODY,
  ["models"],
  FALLBACKS_OF_GATEWAY,
  ["providerOptions", "anthropic", "fallbacks"],
];

/** A computed key could be any, and is no sign of a fallback. */
function isWrittenUnder(key: unknown, source: Source): boolean {
  const provider = source.state === "value" ? providerOf(source) : undefined;
  const holder = provider?.kind === "assignment" ? provider.target : provider;
  return (holder?.kind === "entry" || holder?.kind === "access") && keyOf(holder) === key;
}

/** A fallback gets the request as it was adapted for the first model. */
export function fallbackObstacles(
  { root, context = NOWHERE }: Send,
  { policy }: AdapterOptions,
): Obstacle[] {
  if (!root) return [];
  const at = (path: KeyPath) => trace(root, path, context).filter((one) => !isNothing(one));
  const takesAdaptive = (node: Node): boolean => {
    if (node.kind !== "literal" || typeof node.value !== "string") return false;
    const identity = policy.catalogue.identify(node.value);
    return (
      node.value === "default" || (identity.kind === "claude" && identity.model.adaptive === "ok")
    );
  };
  const risk = (path: KeyPath): Node | undefined =>
    at(path).find(({ node, state }) => {
      if (state === "value" && node.kind === "list") return risk([...path, ANY_ITEM]);
      return state === "value" && node.kind === "record"
        ? risk([...path, "model"])
        : !takesAdaptive(node);
    })?.node;

  const isWritten = (path: KeyPath): boolean =>
    traceWritten(root, path, context).some((one) => isWrittenUnder(path.at(-1), one));
  return FALLBACKS.filter(isWritten)
    .flatMap((path) => risk(path) ?? [])
    .map((node) => ({
      code: "model-switches",
      message: "a fallback model gets the same thinking setting",
      at: node,
      help: "Check that each fallback takes adaptive thinking, and write that form by hand.",
    }));
}
