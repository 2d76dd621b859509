/** Finds where a function uses an adaptive setting, also through a name or a call. */

import { dottedName } from "../../analysis/idioms.js";
import { type Binding, bindingOf, valueOfDefinition } from "../../analysis/names/bindings.js";
import { targetOf } from "../../analysis/names/calls.js";
import { resolveImport } from "../../analysis/names/imports.js";
import { moduleOf } from "../../analysis/names/program.js";
import type { Node } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { childrenOf, isWithin, keyOf, walk, wrapped } from "../../languages/core/tree.js";
import { memo } from "../../util/memo.js";
import { isInAdapter } from "../sends/adapted.js";
import { findSettings } from "../sites/settings.js";

/** The nodes that must all run for an adaptive setting to be used: the nearest use comes first. */
export type Arm = [Node, ...Node[]];

/** A typed SDK's value, which may be built apart from the setting that it goes into. */
const ADAPTIVE_TYPE = /ThinkingConfigAdaptive/;

const DEEPEST = 2;
/** Another file is read only for a name that speaks of thinking. */
const TOPICAL = /adaptive|think|reason|effort/i;

/** Whether the word may end up as a setting's `type`, and is not just compared or listed. */
function isChosenAsType(node: Node): boolean {
  const { parent } = node;
  if (parent?.kind === "wrapper" || (parent?.kind === "conditional" && parent.test !== node))
    return isChosenAsType(parent);
  if (parent?.kind === "entry") return parent.value === node && /^type$/i.test(keyOf(parent) ?? "");
  return (
    parent?.kind === "assignment" || parent?.kind === "declaration" || parent?.kind === "return"
  );
}

const adaptiveIn = memo((module: Module): Set<Node> => {
  if (!/adaptive/i.test(module.text)) return new Set();
  const settings = findSettings(module).filter(({ type }) => type === "adaptive");
  const found = settings.map(({ node }): Node => node);
  walk(module.body, (node) => {
    if (node.kind === "record" && ADAPTIVE_TYPE.test(node.typeName ?? "")) found.push(node);
    if (node.kind === "literal" && node.value === "adaptive" && isChosenAsType(node))
      found.push(node);
  });
  // The adapter turns nothing on that the project has not.
  return new Set(found.filter((node) => !isInAdapter(node)));
});

function valuesOf(binding: Binding | undefined, name: string): Node[] {
  return (binding?.definitions ?? []).flatMap((definition) => {
    if (definition.kind !== "import") return valueOfDefinition(definition) ?? [];
    const imported = TOPICAL.test(name) ? resolveImport(definition) : undefined;
    if (imported?.kind === "value") return [imported.value];
    return imported?.kind === "binding" ? valuesOf(imported.binding, "") : [];
  });
}

/** What a name or a call stands for. */
function referents(node: Node): Node[] {
  if (node.kind === "call") {
    const isQualified =
      !bindingOf(node.callee) && TOPICAL.test(dottedName(node.callee).replace(/.*\./, ""));
    const target = isQualified && targetOf(node);
    return target ? [target] : [];
  }
  if (node.kind !== "name" && node.kind !== "access") return [];
  const { parent } = wrapped(node);
  const isRead = parent?.kind !== "assignment" || parent.value === wrapped(node);
  const isCompared = parent?.kind === "binary" && /^[=!]=$/.test(parent.operator);
  return isRead && !isCompared ? valuesOf(bindingOf(node), dottedName(node)) : [];
}

const armsBelow = Array.from({ length: DEEPEST + 1 }, (_, depth) =>
  memo((root: Node): Arm[] => {
    const adaptive = adaptiveIn(moduleOf(root));
    const collect = (node: Node | undefined): Arm[] => {
      if (!node || node.kind === "class" || node.kind === "type") return [];
      if (adaptive.has(node)) return [[node]];
      // A declared function counts where it is called.
      if (node.kind === "function" && node !== root && node.parent?.kind === "declaration")
        return [];
      const named = depth ? referents(node).filter((value) => !isWithin(node, value)) : [];
      const through = named.flatMap((value) => armsBelow[depth - 1]?.(value) ?? []);
      return [...through.map((arm): Arm => [node, ...arm]), ...childrenOf(node).flatMap(collect)];
    };
    return depth || adaptive.size ? collect(root) : [];
  }),
) as ((root: Node) => Arm[])[];

/** `root` is a function, or a module's body. */
export function armsIn(root: Node): Arm[] {
  return armsBelow[DEEPEST]?.(root) ?? [];
}
