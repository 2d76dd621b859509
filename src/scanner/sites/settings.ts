/** Finds the expressions that build a thinking setting. */

import { NOWHERE } from "../../analysis/context.js";
import { evidentConstants } from "../../analysis/evaluate/evaluate.js";
import { withFreshFuel } from "../../analysis/fuel.js";
import { dottedName, keywordArguments, lookupOf } from "../../analysis/idioms.js";
import { bindingOf, bindingsIn, valueOfDefinition } from "../../analysis/names/bindings.js";
import { targetOf } from "../../analysis/names/calls.js";
import { moduleOf, programOf, textOf } from "../../analysis/names/program.js";
import { isSerialisedAs } from "../../analysis/names/wire-names.js";
import { type KeyPath, isSameKey } from "../../analysis/paths.js";
import { scopeAround } from "../../analysis/places.js";
import type {
  OptionSpelling,
  ThinkingType,
  TypedSetting,
  TypedSpelling,
} from "../../dialects/dialect.js";
import { dialectsFor } from "../../dialects/index.js";
import { constructorName } from "../../dialects/typed.js";
import type {
  Assignment,
  Call,
  ClassForm,
  Entry,
  Expression,
  List,
  Node,
  Other,
  RecordForm,
} from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import {
  childrenOf,
  keyOf,
  literalValue,
  someBelow,
  unwrap,
  wrapped,
} from "../../languages/core/tree.js";
import { extensionsOf } from "../../languages/formats.js";
import { memo } from "../../util/memo.js";
import { valuesGiven } from "../models/options.js";
import { isInAdapter } from "../sends/adapted.js";

export interface Setting {
  /** `varying` is manual on some paths, or is put together in a way that cannot be edited. */
  type: ThinkingType | "varying";
  /** The whole expression: a record, or a constructor's call. */
  node: Expression;
  /** Its keys, unless a typed SDK's constructor builds it. */
  record?: RecordForm;
  typed?: { setting: TypedSetting; spelling: TypedSpelling | OptionSpelling };
  budget?: Expression;
  display?: Expression;
  /** It is seen to have a budget, even where that is not one expression. */
  budgeted?: boolean;
}

export const isManual = ({ type }: Setting): boolean => type === "enabled" || type === "varying";

const TYPES = new Set<unknown>(["enabled", "adaptive", "disabled", "between_tools"]);

export function entryOf(record: RecordForm | undefined, key: string): Entry | undefined {
  return record?.members.findLast(
    (member): member is Entry => member.kind === "entry" && isSameKey(keyOf(member), key),
  );
}

const THINKING_NAME = /thinking|reasoning_?config/i;

/** Whether the last key on the way to a setting is a request's own key for it. */
export function holdsThinking(path: KeyPath): boolean {
  const key = path.at(-1);
  return typeof key === "string" && THINKING_NAME.test(key);
}

/** Whether the expression is written under, or assigned to, a name that speaks of thinking. */
function isNamedThinking(node: Expression): boolean {
  const { parent } = wrapped(node);
  if (parent?.kind === "conditional" || parent?.kind === "binary") return isNamedThinking(parent);
  const target = parent?.kind === "assignment" ? unwrap(parent.target) : undefined;
  const keyed = parent?.kind === "entry" ? parent : target && lookupOf(target);
  const variable = parent?.kind === "declaration" ? parent.variables[0] : target;
  if (keyed) return THINKING_NAME.test(keyOf(keyed) ?? "");
  return !!variable && "name" in variable && THINKING_NAME.test(variable.name);
}

/** The same for a record, which may also have such a class, or be put under such a name later. */
function standsForThinking(node: Expression): boolean {
  const { parent } = wrapped(node);
  const stored = parent?.kind === "declaration" ? parent.variables[0] : parent;
  const uses = (stored && bindingOf(stored)?.references) ?? [];
  // A class that only copies a caller's setting makes none.
  const isMadeHere =
    node.kind === "record" &&
    /thinking/i.test(node.typeName ?? "") &&
    someBelow(scopeAround(node), (one) => one.kind === "literal" && one.value === "enabled");
  return isMadeHere || [node, ...uses].some(isNamedThinking);
}

/** Whether a budget is written inside the node, as in a spread of it under a condition. */
function mentionsBudget(node: Node): boolean {
  return someBelow(
    node,
    (part) => part.kind === "entry" && isSameKey(keyOf(part), "budget_tokens"),
  );
}

function assignsKey(code: Node, key: string): boolean {
  return someBelow(code, (part) => {
    const target = part.kind === "assignment" ? lookupOf(unwrap(part.target)) : undefined;
    return !!target && isSameKey(keyOf(target), key);
  });
}

/** A struct whose fields get the API's names only from their tags. */
function readRenamed(record: RecordForm): Setting | undefined {
  if (!record.typeName || (entryOf(record, "type") && entryOf(record, "budget_tokens")))
    return undefined;
  const entries = record.members.filter((member) => member.kind === "entry");
  const isManualType = entries.some(({ value }) => /enabled/i.test(textOf(value)));
  const hasBudget =
    isManualType && entries.some((entry) => isSerialisedAs(keyOf(entry), "budget_tokens", record));
  return hasBudget && entries.every(({ value }) => unwrap(value).kind !== "record")
    ? { type: "varying", node: record, budgeted: true }
    : undefined;
}

/** Whether the record's class is the project's, and gives its field `type` the value `enabled`. */
function isEnabledByDefault(record: RecordForm): boolean {
  const { language, path } = moduleOf(record);
  const { project } = programOf(record);
  const header = `class ${record.typeName}`;
  return project
    .filesMentioning(header, extensionsOf(language.name), path)
    .map(
      (file) =>
        project
          .readText(file)
          ?.split(header)[1]
          ?.split(/\bclass /)[0] ?? "",
    )
    .some((body) => /\btype\b[^=\n]*=>?\s*[\w."]*\benabled\b/i.test(body));
}

/** Gemini's budget through a gateway, and Cohere's, have the same shape and a key that Claude refuses. */
const OTHERS_KEYS = ["include_thoughts", "token_budget"];

function readRecord(record: RecordForm): Setting | undefined {
  const typeEntry = entryOf(record, "type");
  const budget = entryOf(record, "budget_tokens")?.value;
  const written = typeEntry && unwrap(typeEntry.value);
  if (OTHERS_KEYS.some((key) => entryOf(record, key))) return undefined;
  // A class for the setting may have its type as a default.
  const mayDefault = !written && budget && record.typeName;
  const isNamed = /thinking/i.test(record.typeName ?? "") && isNamedThinking(record);
  if (mayDefault && (isNamed || isEnabledByDefault(record)))
    return { type: "varying", node: record, budgeted: true };
  if (!written || (written.kind === "literal" && !TYPES.has(written.value))) return undefined;
  const call =
    record.parent?.kind === "call" && record.parent.args.length === 1 ? record.parent : undefined;
  const node = record.notation === "arguments" && call ? call : record;
  const isEvident = written.kind === "literal" || written.kind === "conditional";
  if (!isEvident && !budget && !standsForThinking(node)) return undefined;

  const types = withFreshFuel(() => evidentConstants(written, NOWHERE));
  const [only] = types?.length === 1 ? types : [];
  const budgeted = mentionsBudget(record);
  const mayBeManual = types
    ? types.includes("enabled")
    : standsForThinking(node) && (budgeted || assignsKey(scopeAround(record), "budget_tokens"));
  if (!TYPES.has(only) && !mayBeManual) return undefined;
  const type = TYPES.has(only) ? (only as ThinkingType) : "varying";
  const display = entryOf(record, "display")?.value;
  return { type, node, record, budget, display, budgeted: budgeted || !types };
}

function defaultOf(owner: ClassForm, name: RegExp): Expression | undefined {
  const field = bindingsIn(owner).find((one) => name.test(one.name));
  return field?.definitions.map(valueOfDefinition).find(Boolean);
}

function hasManualType(owner: ClassForm): boolean {
  const type = defaultOf(owner, /^type$/i);
  return !!type && literalValue(type) === "enabled";
}

const BUDGET_FIELD = /^budget_?tokens$/i;

/** `Thinking(4000)`, where the class has the type and leaves the budget to its caller. */
function readInstance(call: Call): Setting | undefined {
  if (!/thinking|reasoning/i.test(dottedName(call).split(".").at(-1) ?? "")) return undefined;
  const owner = entryOf(keywordArguments(call), "type") ? undefined : targetOf(call);
  if (owner?.kind === "class" && owner.components?.some((name) => BUDGET_FIELD.test(name))) {
    const given = valuesGiven(call);
    const isEnabled =
      given.some(spellsEnabled) || (given.length === 1 && /"enabled"/.test(textOf(owner)));
    return isEnabled ? { type: "varying", node: call, budgeted: true } : undefined;
  }
  const isManualClass =
    owner?.kind === "class" &&
    hasManualType(owner) &&
    !defaultOf(owner, BUDGET_FIELD) &&
    bindingsIn(owner).some(({ name }) => BUDGET_FIELD.test(name));
  return isManualClass ? { type: "varying", node: call, budgeted: true } : undefined;
}

/** C#'s `new(4000)` names no class, so a record whose type is manual by default stands for its instances. */
function isMadeByTarget(owner: ClassForm): boolean {
  const name = owner.parent?.kind === "declaration" ? owner.parent.variables[0]?.name : undefined;
  const members = [...(owner.components ?? []), ...bindingsIn(owner).map((one) => one.name)];
  const isManualRecord =
    moduleOf(owner).language.name === "csharp" &&
    members.some((one) => BUDGET_FIELD.test(one)) &&
    /=>? *"enabled"/.test(textOf(owner));
  const { path } = moduleOf(owner);
  const { project } = programOf(owner);
  return (
    isManualRecord && !project.filesMentioning(`new ${name}`, extensionsOf("csharp"), path).length
  );
}

/** A class whose fields' defaults are a manual setting. */
function readClass(owner: ClassForm): Setting | undefined {
  // Fields that are serialised under other names are not followed from where they are set.
  const isRenamed =
    /alias\W{1,3}budget_tokens\b/.test(textOf(owner)) && /["']enabled["']/.test(textOf(owner));
  return (hasManualType(owner) && defaultOf(owner, BUDGET_FIELD)) ||
    isRenamed ||
    isMadeByTarget(owner)
    ? { type: "varying", node: owner, budgeted: true }
    : undefined;
}

/** The word, or a constant or an enum's member that is named for it. */
const spellsEnabled = (type: Node): boolean =>
  type.kind === "literal"
    ? type.value === "enabled"
    : type.kind !== "call" && /(Enabled|ENABLED)$/.test(dottedName(type));

/** `Thinking("enabled", 4000)`, and Go's `thinking{"enabled", 4000}`. */
function readPositional(node: Call | List | Other, { text }: Module): Setting | undefined {
  const [first, budget] = childrenOf(node).slice(node.kind === "list" ? 0 : 1);
  if (!budget || !first || !spellsEnabled(first)) return undefined;
  const opening = text.slice(node.start, first.start);
  // C# leaves the type to the parameter that takes it.
  const isNamed =
    /thinking\w*(\.new)?\s*[({]\s*$/i.test(opening) ||
    (/^new\s*\(\s*$/.test(opening) && /budget/i.test(text));
  return isNamed ? { type: "varying", node, budgeted: true } : undefined;
}

/** What the variable was last given above this use. Each arm of a branch may start its own. */
function startOf(use: Expression): Expression | undefined {
  const values = bindingOf(use)?.definitions.flatMap((one) => valueOfDefinition(one) ?? []) ?? [];
  const start = values.findLast(({ end }) => end <= use.start) ?? values[0];
  return start && unwrap(start);
}

function mayBeEnabled(type: Expression): boolean {
  const bare = unwrap(type);
  return bare.kind === "conditional"
    ? [bare.whenTrue, bare.whenFalse].some(mayBeEnabled)
    : literalValue(bare) === "enabled";
}

/** The record that `setting.type = "enabled"` turns into a manual setting. */
function readAssignment({ target, value }: Assignment): Setting | undefined {
  const lookup = lookupOf(unwrap(target));
  if (!lookup || !isSameKey(keyOf(lookup), "type") || !mayBeEnabled(value)) return undefined;
  const object = unwrap(lookup.object);
  const assigns = (key: string): boolean => assignsKey(scopeAround(object), key);
  if (OTHERS_KEYS.some(assigns) && !assigns("budget_tokens")) return undefined;
  const node = startOf(object);
  if (node?.kind === "record") return { type: "varying", node };
  // It is made out of view, so its route is lost from the start.
  const owner = lookupOf(object);
  const isBudget = (part: Node): boolean => {
    const field = part.kind === "assignment" ? lookupOf(unwrap(part.target)) : undefined;
    return (
      !!field &&
      textOf(field.object) === textOf(object) &&
      isSerialisedAs(keyOf(field), "budget_tokens", part)
    );
  };
  const scope = scopeAround(object);
  const isBudgeted = /budget_tokens/.test(textOf(scope)) || someBelow(scope, isBudget);
  return owner && isSameKey(keyOf(owner), "thinking") && isBudgeted
    ? { type: "varying", node: object, budgeted: true }
    : undefined;
}

/** The object of a class for the setting, which a field or a setter gives its budget later. */
function readLaterBudget(node: Assignment | Call): Setting | undefined {
  const member = unwrap(node.kind === "call" ? node.callee : node.target);
  if (member.kind !== "access" || !/^(set)?budget_?tokens$/i.test(keyOf(member) ?? ""))
    return undefined;
  const object = startOf(unwrap(member.object));
  const isWrite = node.kind === "assignment" || node.args.length === 1;
  const isNew =
    object && /^new\b/.test(textOf(object)) && /thinking/i.test(constructorName(object));
  return isWrite && isNew ? { type: "varying", node: object, budgeted: true } : undefined;
}

/** Every setting that the module builds, by the node that it is. */
const settingsByNode = memo((module: Module): Map<Node, Setting> => {
  const spellings = new Set(dialectsFor(module.language.name).flatMap(({ typed }) => typed ?? []));
  const settings = new Map<Node, Setting>();
  const readTyped = (node: Node): Setting | undefined => {
    const { parent } = node;
    const isValue =
      (parent?.kind === "entry" || parent?.kind === "assignment") && parent.value === node;
    if (node.kind !== "call" && node.kind !== "record" && !isValue) return undefined;
    for (const spelling of spellings) {
      const setting = spelling.read(node, module);
      if (setting) return { ...setting, typed: { setting, spelling }, budgeted: true };
    }
    return undefined;
  };
  const read = (node: Node): Setting | undefined => {
    if (node.kind === "record") return readRenamed(node) ?? readRecord(node);
    if (node.kind === "class") return readClass(node);
    if (node.kind === "assignment") return readAssignment(node);
    if (node.kind === "call") return readPositional(node, module) ?? readInstance(node);
    return node.kind === "list" || node.kind === "other" ? readPositional(node, module) : undefined;
  };
  const visit = (node: Node): void => {
    const later =
      node.kind === "call" || node.kind === "assignment" ? readLaterBudget(node) : undefined;
    if (later && !settings.has(later.node)) settings.set(later.node, later);
    const setting = readTyped(node) ?? read(node);
    if (setting && !isInAdapter(node)) settings.set(setting.node, setting);
    if (setting && node.kind !== "class") return;
    for (const child of childrenOf(node)) if (child) visit(child);
  };
  if (/thinking|budget|reasoning|adaptive|disabled/i.test(module.text)) visit(module.body);
  return settings;
});

export function findSettings(module: Module): Setting[] {
  return [...settingsByNode(module).values()];
}

/** The setting that a node is, or whose keys it holds. */
export function settingAt(node: Node): Setting | undefined {
  const settings = settingsByNode(moduleOf(node));
  const isArguments = node.kind === "record" && node.notation === "arguments";
  return settings.get(isArguments && node.parent ? node.parent : node);
}
