/** What a callee is, where it is not the project's own code. */

import type { Expression, Import, Node } from "../../languages/core/forms.js";
import { unwrap } from "../../languages/core/tree.js";
import { memo } from "../../util/memo.js";
import { type Source, traceStrictly } from "../backward/trace.js";
import { NOWHERE } from "../context.js";
import { dottedName } from "../idioms.js";
import { bindingOf } from "./bindings.js";
import { originOf } from "./imports.js";
import { moduleOf, programOf } from "./program.js";

/** One thing that an expression may be. `name` is dotted, through aliases and renamed imports. */
export type Origin =
  /** It comes from a module outside the project, or from something that such a module made. */
  | { kind: "library"; name: string; module: string }
  /** Nothing in its file declares it. */
  | { kind: "global"; name: string }
  | { kind: "project"; name: string }
  /** It was handed in, or was lost on the way. */
  | { kind: "unknown"; name: string };

const DEEPEST = 4;

function isThirdParty(module: string, from: Node): boolean {
  return !/^(\.|[@~#$]\/)/.test(module) && !programOf(from).imported(module, moduleOf(from));
}

function importOrigin(node: Import, keys: string[]): Origin {
  const module = originOf(node);
  const own = node.imported === "*" || node.imported === "default" ? node.local : node.imported;
  const name = [own, ...keys].join(".");
  return isThirdParty(module, node) ? { kind: "library", name, module } : { kind: "unknown", name };
}

/** It gives back any module, the project's own too. */
const isLoader = (maker: Origin): boolean =>
  maker.kind === "library" && /^(importlib|pkgutil)\b/.test(maker.module);

function originsAt({ state, node, rest }: Source, depth: number): Origin[] {
  const keys = rest.filter((key) => typeof key === "string");
  const name = [dottedName(node), ...keys].join(".");
  if (state !== "unknown") return state === "value" ? [{ kind: "project", name }] : [];
  if (node.kind === "import") return [importOrigin(node, keys)];
  if (node.kind === "name" && !bindingOf(node)?.definitions.length)
    return [{ kind: "global", name }];
  if (node.kind !== "call" || depth > DEEPEST) return [{ kind: "unknown", name }];
  return originsWithin(node.callee, depth + 1).map((maker) =>
    maker.kind === "project" || isLoader(maker)
      ? { kind: "unknown", name }
      : { ...maker, name: keys.length ? [maker.name, ...keys].join(".") : `${maker.name}()` },
  );
}

function originsWithin(expression: Expression, depth: number): Origin[] {
  return traceStrictly(unwrap(expression), [], NOWHERE).flatMap((one) => originsAt(one, depth));
}

export const originsOf = memo((expression: Expression): Origin[] => originsWithin(expression, 0));
