/** What the checks of several libraries share. */

import { isNothing, trace, traceWritten } from "../../../../analysis/backward/trace.js";
import { NOWHERE } from "../../../../analysis/context.js";
import { dottedName } from "../../../../analysis/idioms.js";
import { textOf } from "../../../../analysis/names/program.js";
import { type KeyPath } from "../../../../analysis/paths.js";
import type { AdapterPart } from "../../../../dialects/dialect.js";
import { LITELLM_ROUTER } from "../../../../dialects/frameworks.js";
import type { Expression, Node } from "../../../../languages/core/forms.js";
import type { Send } from "../../../../scanner/sends/send.js";
import type { Obstacle } from "../../../obstacle.js";
import { oldPinAt } from "../../../../scanner/pins.js";

export const partOf = ({ dialects: [usual] }: Send): AdapterPart | undefined => usual.adapter;

export const isRouters = ({ dialects: [usual] }: Send): boolean => usual === LITELLM_ROUTER;

/** It has no option for the effort. */
export const isOldChatAnthropic = ({ node, dialects: [{ adapter, library }] }: Send): boolean =>
  adapter === "langchain" &&
  dottedName(node).endsWith("ChatAnthropic") &&
  !!oldPinAt(node, library);

export const switching = (message: string, help: string) => (at: Node) =>
  ({ code: "model-switches", message, at, help }) satisfies Obstacle;
export const OWN_SETTING = "Give each model a setting of its own.";
export const replacesModel = switching("a later call replaces the model", OWN_SETTING);
export const fallsBack = switching(
  "a fallback model gets the same thinking setting",
  "Check that each fallback takes adaptive thinking, and write that form by hand.",
);

export const lastNameOf = ({ node }: Send): string =>
  /(\w*)(\[[^]*\])?$/.exec(textOf(node))?.[1] ?? "";

/** The places that give one of the keys a value in the request. */
export function written({ root, context = NOWHERE }: Send, keys: string[]): Node[] {
  return keys
    .flatMap((key) => (root ? traceWritten(root, [key], context) : []))
    .filter((source) => source.state === "value" && !isNothing(source))
    .map(({ node }) => node);
}

export function stringsAt(root: Expression | undefined, path: KeyPath): string[] {
  return (root ? trace(root, path, NOWHERE) : []).flatMap(({ node }) =>
    node.kind === "literal" && typeof node.value === "string" ? [node.value] : [],
  );
}
