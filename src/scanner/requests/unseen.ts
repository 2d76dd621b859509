/** Finds by its words what may get to a request, or come from it, by a way that is not in view. */

import { trace } from "../../analysis/backward/trace.js";
import { warily } from "../../analysis/context.js";
import { withinSteps } from "../../analysis/fuel.js";
import { importedName } from "../../analysis/names/imports.js";
import { homeOf, moduleOf, textOf } from "../../analysis/names/program.js";
import type { KeyPath } from "../../analysis/paths.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { childrenOf } from "../../languages/core/tree.js";
import { allExtensionsOf, extensionsOf } from "../../languages/formats.js";
import { testFor } from "../../project/search.js";
import type { Run } from "../run.js";
import { destinationsOf } from "./destinations.js";
import type { Request } from "./request.js";
import { isOutOfView } from "./values.js";

export interface Hazard {
  /** Matches the text of the code that writes it. */
  words: RegExp;
  /** Matches the text of any file that may have it, where that is not `words`. */
  files?: RegExp;
  /** Where it is looked for beyond the request's file. A move can break what works, and so looks everywhere. */
  reach?: "files that name it" | "package";
  /** The request has a way for it that is not followed. */
  isOpenTo(request: Request, run: Run): boolean;
  /** It has not been judged where it is in view. */
  isUnseen(node: Expression, request: Request, run: Run): boolean;
}

const STEPS = 20_000;

export const takesUnseen = ({ root, context }: Request, path: KeyPath): boolean =>
  withinSteps(STEPS, () => trace(root, path, warily(context)).some(isOutOfView)) ?? true;

export const getsOutOfView = (node: Expression): boolean =>
  !withinSteps(STEPS, () => destinationsOf(node, []));

const EXPRESSIONS = /^(literal|record|list|call|access)$/;

/** The smallest expressions that hold the words. */
function holding(words: RegExp, node: Node): Expression[] {
  if (!words.test(textOf(node))) return [];
  const inner = childrenOf(node).flatMap((child) => (child ? holding(words, child) : []));
  return inner.length || !EXPRESSIONS.test(node.kind) ? inner : [node as Expression];
}

export function modulesFor(
  request: Request,
  hazard: Pick<Hazard, "words" | "files" | "reach">,
  run: Run,
): Module[] {
  const { files: words = hazard.words, reach } = hazard;
  const { file, module, program } = homeOf(request.root);
  const { project, survey } = run;
  const isMoved = run.movedIds(request).length > 0;
  if (!isMoved && !reach) return [module].filter(({ text }) => words.test(text));
  const passing = (extensions: string[]): string[] =>
    project.filesPassing(testFor(words), [...new Set(extensions)], file.path, "packages");
  // A page's scripts may use a server's requests.
  const code = passing(
    [module.language.name, "javascript" as const].flatMap(allExtensionsOf),
  ).filter(
    (path) =>
      isMoved || reach === "package" || project.readText(path)?.includes(importedName(module)),
  );
  const data = (isMoved ? passing([".json", ".toml", ...extensionsOf("yaml")]) : []).filter(
    (path) => survey.readersOf(path).length,
  );
  const others = [...code, ...data].flatMap((path) => program.open(path)?.modules ?? []);
  return [...new Set([module, ...others])].filter(({ text }) => words.test(text));
}

/** A data file may hold documents that quote requests. */
const isProse = (node: Expression): boolean =>
  !!moduleOf(node).language.data && node.kind === "literal" && /\s/.test(textOf(node));

export function unseenAround(request: Request, hazards: Hazard[], run: Run): Expression[] {
  return (request.send ? hazards : []).flatMap((hazard) => {
    const modules = modulesFor(request, hazard, run);
    if (!modules.length || !hazard.isOpenTo(request, run)) return [];
    return modules
      .flatMap(({ body }) => holding(hazard.words, body))
      .filter((node) => !isProse(node) && hazard.isUnseen(node, request, run));
  });
}
