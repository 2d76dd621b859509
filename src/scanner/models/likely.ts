/** The ids that stand where a model's trail is lost. They join an open set, and never close it. */

import { inSubclasses } from "../../analysis/backward/subclasses.js";
import { type Source, trace } from "../../analysis/backward/trace.js";
import { NEARBY, NOWHERE } from "../../analysis/context.js";
import { dottedName, callOf, plainArguments } from "../../analysis/idioms.js";
import { bindingNaming, functionOf } from "../../analysis/names/calls.js";
import { isEnum } from "../../analysis/names/data-classes.js";
import { homeOf } from "../../analysis/names/program.js";
import { isSameKey } from "../../analysis/paths.js";
import type { Literal, Node } from "../../languages/core/forms.js";
import { unpackedFrom } from "../../languages/core/meanings.js";
import { childrenOf, keyOf, literalValue } from "../../languages/core/tree.js";
import type { Run } from "../run.js";
import type { ModelId } from "./model-set.js";
import { type SettingValue, inSection, isVariable, namesOn, settingsRead } from "./settings.js";

/** How many names are followed, one behind the other. */
const DEEPEST = 3;

/** The strings in the nodes and in what their names stand for. With `key`, only those under it. */
function stringsIn(nodes: Node[], key: string | undefined, depth = 0): Literal[] {
  return nodes.flatMap((node): Literal[] => {
    // An enum's members are its values.
    if (node.kind === "class" && isEnum(node)) return stringsIn(node.members, undefined, depth);
    const makesDefault =
      node.kind === "function" && !node.parameters.length && node.body.statements.length === 1;
    if ((node.kind === "function" && !makesDefault) || node.kind === "class") return [];
    if (node.kind === "literal") return key === undefined ? [node] : [];
    if (node.kind === "name") {
      const ends = depth < DEEPEST ? trace(node, [], NEARBY).map((one) => one.node) : [];
      const values = ends.filter(({ kind }) => kind !== "name");
      return stringsIn(values, key, depth + 1);
    }
    const label =
      node.kind === "entry"
        ? keyOf(node)
        : node.kind === "list" && node.items[0]?.kind === "literal" && node.items[0].value;
    const isFound = key !== undefined && typeof label === "string" && isSameKey(label, key);
    const children = childrenOf(node).filter((child) => !!child);
    return stringsIn(children, isFound ? undefined : key, depth);
  });
}

/** What the value is made from: a call's parts, a loop's collection, the data beside a callback. */
function ingredientsOf({ node, rest }: Source): Literal[] {
  const key = rest.findLast((one) => typeof one === "string" && !/^-?\d+$/.test(one));
  const within = (nodes: Node[]): Literal[] => stringsIn(nodes, key as string | undefined);
  if (node.kind === "call" || node.kind === "class") return within([node]);
  if (node.kind === "other") return within([unpackedFrom(node) ?? []].flat());
  if (node.kind === "function") return within([node.body]);
  if (node.kind === "variable" && node.parent?.kind === "loop")
    return within(node.parent.over ? [node.parent.over] : []);
  if (node.kind !== "parameter") return [];
  const callback = functionOf(node);
  const uses = [callback, ...(bindingNaming(callback)?.references ?? [])];
  return uses.flatMap((use) =>
    use.parent?.kind === "call" && !callOf(use) ? within(use.parent.args) : [],
  );
}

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

const inFile = ({ id, place }: SettingValue): ModelId => ({ id, file: place.path });

/** `hasIds` says that the trail gave some, which outweigh a key as common as `model`. */
export function likelyIds(sources: Source[], hasIds: boolean, near: Node, run: Run): ModelId[] {
  const isClaude = (id: unknown): id is string =>
    typeof id === "string" && !/\s/.test(id) && run.policy.catalogue.identify(id).kind === "claude";
  const idsOf = (literals: Literal[]): ModelId[] => {
    const nodes = [...new Set(literals)].filter(({ value }) => isClaude(value));
    return nodes.map((node) => {
      // One of several, or a table's key, is not for a move to change.
      const isSole =
        nodes.length === 1 && !(node.parent?.kind === "entry" && node.parent.key === node);
      const source: Source = { state: "value", node, rest: [], context: NOWHERE, trail: [] };
      return { id: String(node.value), source: isSole ? source : undefined };
    });
  };
  const lost = sources.filter(({ state }) => state === "unknown");
  const names = [...new Set(lost.flatMap(namesOn))]
    .filter((name) => typeof name === "string")
    .filter((name) => !hasIds || isVariable(name));
  return [
    ...lost.flatMap((one) => idsOf(ingredientsOf(one))),
    ...sources.flatMap(inSubclasses).flatMap((source) => {
      const id = source.node.kind === "literal" && literalValue(source.node);
      return isClaude(id) ? [{ id, source }] : [];
    }),
    ...names.flatMap((name) => {
      const values = settingsRead([name], homeOf(near).file.path, run);
      const found = [...idsOf(inSettingsModules(name, lost, near)), ...values.map(inFile)];
      // A key that has several values stands in several sections, each for other requests.
      const isClear = isVariable(name) || new Set(found.map(({ id }) => id)).size === 1;
      const ids = isClear ? found : lost.flatMap((one) => inSection(values, one, run)).map(inFile);
      return ids.filter(({ id }) => isClaude(id));
    }),
  ];
}
