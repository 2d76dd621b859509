/** Where a package reaches for the AI SDK's providers, which make all the models that it calls. */

import { type Source, trace } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { dottedName } from "../../analysis/idioms.js";
import { bindingOf } from "../../analysis/names/bindings.js";
import { moduleOf, programOf } from "../../analysis/names/program.js";
import { declaredShapes } from "../../analysis/names/types.js";
import { packageOf } from "../../analysis/places.js";
import { BEDROCK_KEYS, PROVIDERS, type Provider } from "../../dialects/ai-sdk.js";
import type { Expression, Import, Imports, Node } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { enclosing, keyOf, walk } from "../../languages/core/tree.js";
import { extensionsOf } from "../../languages/formats.js";
import { memo } from "../../util/memo.js";
import { isAdapterCall } from "./adapted.js";
import { modelsOfSteps } from "./model-objects.js";
import type { Send } from "./send.js";

export interface ProviderUse {
  node: Expression;
  kind: Provider["kind"];
  adapted: boolean;
}

export function filesMentioning(word: string, near: Node): string[] {
  const { project } = programOf(near);
  return project.filesMentioning(word, extensionsOf("javascript"), moduleOf(near).path);
}

export const setsBedrockOptions = (near: Node): boolean =>
  BEDROCK_KEYS.some((key) => filesMentioning(key, near).length > 0);

/** The AI SDK resolves such a model by itself. */
export function isStringModel(source: Source): boolean {
  const { state, node, rest } = source;
  if (state === "value")
    return node.kind === "template" || (node.kind === "literal" && typeof node.value === "string");
  const isText = (shape: { kind: string; name?: string }) =>
    shape.kind === "named" && shape.name === "string";
  const name = [dottedName(node), ...rest.filter((key) => typeof key === "string")].join(".");
  return (
    state === "unknown" && (/(^|\.)env\./.test(name) || !!declaredShapes(source)?.every(isText))
  );
}

/** `undefined` stands for a use that is no expression, or is out of view. */
type Found = (Expression | undefined)[];

function usesOfImport(name: Import, { exports }: Provider): Found {
  const isWhole = name.imported === "*";
  if (!isWhole && !exports.includes(name.imported)) return [];
  const references = (name.parent as Imports).reexport ? undefined : bindingOf(name)?.references;
  return (references ?? [undefined]).flatMap((use): Found => {
    if (!use || use.parent?.kind === "export") return [undefined];
    if (enclosing(use, "type")) return [];
    const access = use.parent?.kind === "access" ? use.parent : undefined;
    const key = access && keyOf(access);
    if (!isWhole) return key === "tools" ? [] : [use];
    return key === undefined ? [undefined] : exports.includes(key) ? [access] : [];
  });
}

function usesIn(module: Module, provider: Provider): Found {
  const imports: Imports[] = [];
  walk(module.body, (node) => {
    if (node.kind === "imports" && node.module === provider.module) imports.push(node);
  });
  const isUnfollowed = ({ 1: specifier, index }: RegExpExecArray): boolean =>
    specifier === provider.module && !imports.some((one) => one.start <= index && index < one.end);
  const loads = [...module.text.matchAll(/(?<!typeof )\b(?:import|require)\(\s*["']([^"']+)/g)];
  if (loads.some(isUnfollowed)) return [undefined];
  return imports.flatMap(({ names }) => names.flatMap((name) => usesOfImport(name, provider)));
}

/** All in the file's package, unless one is out of view or in a package that this one depends on. */
const usesAround = memo((near: Module): ProviderUse[] | undefined => {
  const program = programOf(near.body);
  const home = packageOf(near.body);
  const manifestOf = (folder: string) => program.project.readText(`${folder}/package.json`) ?? "";
  const isDependency = (folder: string): boolean => {
    const name = /"name"\s*:\s*("[^"]+")/.exec(manifestOf(folder))?.[1];
    return !!name && manifestOf(home).includes(name);
  };
  const uses: ProviderUse[] = [];
  for (const provider of PROVIDERS) {
    if (provider.kind === "converse" && !setsBedrockOptions(near.body)) continue;
    const word = provider.kind === "gateway" ? "ateway" : provider.module;
    const others = program.mentioning(word, near, (text) => text.includes(provider.module));
    if (!others) return undefined;
    for (const module of [near, ...others]) {
      const folder = packageOf(module.body);
      if (folder !== home && !isDependency(folder)) continue;
      for (const node of usesIn(module, provider)) {
        if (!node || folder !== home) return undefined;
        const adapted = !!node.parent && isAdapterCall(node.parent);
        uses.push({ node, kind: provider.kind, adapted });
      }
    }
  }
  return uses;
});

/** The uses of a provider, if every Claude model of the send must come from one of them. */
export function providersOf({ node, root, context = NOWHERE }: Send): ProviderUse[] | undefined {
  if (!root) return undefined;
  const ofSteps = modelsOfSteps(root, context).flatMap((one) =>
    one.state === "value" ? trace(one.node as Expression, [], one.context) : [one],
  );
  const isFromOutside = (source: Source): boolean =>
    isStringModel(source) ||
    source.node.kind === "parameter" ||
    packageOf(source.node) !== packageOf(node);
  if ([...trace(root, ["model"], context), ...ofSteps].some(isFromOutside)) return undefined;
  const uses = usesAround(moduleOf(node));
  return uses?.length ? uses : undefined;
}

export const hasAdaptedProviders = (send: Send): boolean =>
  send.dialects[0].adapter === "ai-sdk" &&
  filesMentioning("adaptProvider", send.node).length > 0 &&
  !!providersOf(send)?.every(({ adapted }) => adapted);
