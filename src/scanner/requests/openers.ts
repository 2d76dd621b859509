/** Assistant messages that show by their text that they are prefills, wherever they stand. */

import { homeOf, textOf } from "../../analysis/names/program.js";
import { ANY_ITEM } from "../../analysis/paths.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { childrenOf } from "../../languages/core/tree.js";
import { extensionsOf } from "../../languages/formats.js";
import { memo } from "../../util/memo.js";
import type { Run } from "../run.js";
import { destinationsOf } from "./destinations.js";
import { type Request, written } from "./request.js";
import { isOutOfView } from "./values.js";

/** The role, and then an open bracket, fence or tag, or a name that says so. */
const OPENER =
  /(?:assistant(?:_?message)?|["']ai|AIMessage)\b(?:\W|content|text|type|anthropic|NewTextBlock|as const){1,60}?(?:(["'`])(?:\{\{?|\[|```\w*|<\w+>|\{\\?"\w+\\?": ?\\?"?)(?:\\n)?\1|[\w.]*prefill)/i;

const holdsOpener = (text: string): boolean => OPENER.test(text);

const isMessage = (node: Node): node is Expression => /^(record|list|call)$/.test(node.kind);

const openersBelow = memo((node: Node): Expression[] => {
  if (!holdsOpener(textOf(node))) return [];
  const inner = childrenOf(node).flatMap((child) => (child ? openersBelow(child) : []));
  return inner.length || !isMessage(node) ? inner : [node];
});

/** Those of the package that get out of view, if the request takes messages from there. */
export function lostOpeners(request: Request, { project }: Run): Expression[] {
  const { messages, adapter } = request.dialect;
  const { program, module, file } = homeOf(request.root);
  const extensions = extensionsOf(module.language.name);
  const paths = project.filesPassing(holdsOpener, extensions, file.path, "packages");
  const takesUnseen = (): boolean =>
    adapter === "langchain" ||
    (!!messages && written(request, [...messages, ANY_ITEM, "role"]).some(isOutOfView));
  if (!paths.length || !takesUnseen()) return [];
  return paths
    .flatMap((path) => program.open(path)?.modules ?? [])
    .flatMap(({ body }) => openersBelow(body))
    .filter((message) => !destinationsOf(message, []));
}
