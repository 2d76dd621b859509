/** The ids that stand where a model's trail is lost. They join an open set, and never close it. */

import { inSubclasses } from "../../analysis/backward/subclasses.js";
import { type Source } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { dottedName, lookupOf, plainArguments } from "../../analysis/idioms.js";
import { homeOf } from "../../analysis/names/program.js";
import { isSameKey } from "../../analysis/paths.js";
import type { Expression, Literal, Node } from "../../languages/core/forms.js";
import { childrenOf, keyOf, literalValue, unwrap, walk } from "../../languages/core/tree.js";
import type { Run } from "../run.js";
import { afterPrefix, ingredientsOf, stringsIn } from "./ingredients.js";
import type { ModelId } from "./model-set.js";
import { type SettingValue, inSection, isVariable, namesOn, settingsRead } from "./settings.js";

const LIST_OF_IDS = /^\s*([\w.:/@]+-[\w.:/@-]+[\s,]+)+[\w.:/@]+-[\w.:/@-]+\s*$/;

const isSettingsModule = (path: string): boolean =>
  /[\\/](?:config|settings)(?:[\\/]initializers)?(?:[\\/][^\\/]+)?\.(?:py|php|rb)$/.test(path);

/** The values of the entries, variables and fields of that name, at any depth. */
function valuesNamed(name: string, nodes: Node[]): Node[] {
  return nodes.flatMap((node): Node[] => {
    if (node.kind === "function") return [];
    if (node.kind === "entry" && isSameKey(keyOf(node), name)) return [node.value];
    const isDefine = node.kind === "call" && dottedName(node.callee) === "define";
    const [key, value] = isDefine ? plainArguments(node) : [];
    if (key && value && literalValue(key) === name) return [value];
    if (node.kind === "assignment" && dottedName(node.target) === name) return [node.value];
    if (node.kind === "declaration" && node.variables[0]?.name === name)
      return node.value ? [node.value] : [];
    return valuesNamed(
      name,
      childrenOf(node).filter((child) => !!child),
    );
  });
}

/** A framework hands these out by name: Django's `settings.A`, Flask's `config["A"]`, Laravel's `config("a.b")`. */
function inSettingsModules(name: string, lost: Source[], near: Node): Literal[] {
  const { program, file, module } = homeOf(near);
  const read = lost.find(({ rest }) => rest.at(-1) === name)?.rest ?? name.split(".");
  const keys = read.filter((key) => typeof key === "string");
  if (!name.includes(".") && !keys.some(isVariable)) return [];
  // The first keys may name the framework's object, or the file.
  const narrowed = (nodes: Node[], key: string, at: number): Node[] => {
    const found = valuesNamed(key, nodes);
    return found.length || at === keys.length - 1 ? found : nodes;
  };
  return program.project
    .filesNamingClaude(file.path, isSettingsModule)
    .flatMap(({ path, coverage }) => (coverage === "covered" && program.open(path)?.modules) || [])
    .filter(({ language }) => language === module.language)
    .flatMap(({ body }) => stringsIn(keys.reduce(narrowed, [body]), undefined));
}

/** What code of the package puts into the variable. */
function putInEnvironment(name: string, near: Node): Literal[] {
  const { program, module } = homeOf(near);
  const writing = new RegExp(
    String.raw`(setdefault|putenv|setenv)\(["']${name}\b|\b${name}(["']\])? *(\?\?|\|\|)?=[^=]`,
    "i",
  );
  const values: Expression[] = [];
  for (const { body } of [module, ...(program.mentioning(name, module, writing) ?? [])])
    walk(body, (node) => {
      const target = node.kind === "assignment" ? lookupOf(unwrap(node.target)) : undefined;
      if (
        node.kind === "assignment" &&
        target &&
        keyOf(target) === name &&
        /env/i.test(dottedName(target.object))
      )
        values.push(node.value);
      if (node.kind !== "call" || !/environ\.setdefault|putenv|Setenv/.test(dottedName(node)))
        return;
      const [key, value] = plainArguments(node);
      if (key && value && literalValue(key) === name) values.push(value);
    });
  return stringsIn(values, undefined);
}

const inFile = ({ id, place }: SettingValue): ModelId => ({ id, file: place.path });

/** `hasIds` says that the trail gave some, which outweigh a key as common as `model`. */
export function likelyIds(sources: Source[], hasIds: boolean, near: Node, run: Run): ModelId[] {
  const isClaude = (id: unknown): id is string =>
    typeof id === "string" && !/\s/.test(id) && run.policy.catalogue.identify(id).kind === "claude";
  const idsOf = (literals: Literal[]): ModelId[] => {
    const nodes = [...new Set(literals)].filter(({ value }) => isClaude(value));
    // A text of several ids is split before it is sent.
    const listed = literals.flatMap(({ value }) =>
      LIST_OF_IDS.test(String(value)) ? String(value).split(/[\s,]+/) : [],
    );
    const whole = nodes.map((node) => {
      // One of several, or a table's key, is not for a move to change.
      const { parent } = node;
      const isDefault = parent?.kind === "call" && dottedName(parent).endsWith(".default");
      const isSole =
        (isDefault || nodes.length === 1) && !(parent?.kind === "entry" && parent.key === node);
      const source: Source = { state: "value", node, rest: [], context: NOWHERE, trail: [] };
      return { id: String(node.value), source: isSole ? source : undefined };
    });
    return [...whole, ...listed.filter(isClaude).map((id) => ({ id }))];
  };
  const lost = sources.filter(({ state }) => state === "unknown");
  const names = [...new Set(lost.flatMap(namesOn))].filter((name) => !hasIds || isVariable(name));
  return [
    ...lost.flatMap((one) => idsOf(ingredientsOf(one))),
    ...sources.flatMap((one) => idsOf(afterPrefix(one))),
    ...sources.flatMap(inSubclasses).flatMap((source) => {
      const id = source.node.kind === "literal" && literalValue(source.node);
      return isClaude(id) ? [{ id, source }] : [];
    }),
    ...names.flatMap((name) => {
      const values = settingsRead([name], homeOf(near).file.path, run);
      const put = isVariable(name) ? putInEnvironment(name, near) : [];
      const found = [
        ...idsOf(inSettingsModules(name, lost, near)),
        ...idsOf(put),
        ...values.map(inFile),
      ];
      // A key that has several values stands in several sections, each for other requests.
      const isClear = isVariable(name) || new Set(found.map(({ id }) => id)).size === 1;
      const ids = isClear ? found : lost.flatMap((one) => inSection(values, one, run)).map(inFile);
      return ids.filter(({ id }) => isClaude(id));
    }),
  ];
}
