/** Finds the expressions that build a thinking setting. */

import type { ThinkingType, TypedSetting, TypedSpelling } from "../../dialects/dialect.js";
import { dialectsFor } from "../../dialects/index.js";
import type { Entry, Expression, Node, RecordForm } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { childrenOf, keyOf, unwrap, wrapped } from "../../languages/core/tree.js";
import { NOWHERE } from "../../analysis/context.js";
import { constantsOf } from "../../analysis/evaluate/evaluate.js";
import { refuel } from "../../analysis/fuel.js";
import { lookupOf } from "../../analysis/idioms.js";
import { type KeyPath, isSameKey } from "../../analysis/paths.js";

export interface Setting {
  /** `varying` has a budget, and a type that is only known at run time. */
  type: ThinkingType | "varying";
  /** The whole expression: a record, or a constructor's call. */
  node: Expression;
  /** Its keys, unless a typed SDK's constructor builds it. */
  record?: RecordForm;
  typed?: { setting: TypedSetting; spelling: TypedSpelling };
  budget?: Expression;
  display?: Expression;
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
export function isNamedThinking(node: Expression): boolean {
  const { parent } = wrapped(node);
  if (parent?.kind === "conditional" || parent?.kind === "binary") return isNamedThinking(parent);
  const target = parent?.kind === "assignment" ? unwrap(parent.target) : undefined;
  const keyed = parent?.kind === "entry" ? parent : target && lookupOf(target);
  const variable = parent?.kind === "declaration" ? parent.variables[0] : target;
  if (keyed) return THINKING_NAME.test(keyOf(keyed) ?? "");
  return !!variable && "name" in variable && THINKING_NAME.test(variable.name);
}

function readRecord(record: RecordForm): Setting | undefined {
  const typeEntry = entryOf(record, "type");
  const budget = entryOf(record, "budget_tokens")?.value;
  const written = typeEntry && unwrap(typeEntry.value);
  if (!written || (written.kind === "literal" ? !TYPES.has(written.value) : !budget))
    return undefined;

  const call =
    record.parent?.kind === "call" && record.parent.args.length === 1 ? record.parent : undefined;
  const node = record.notation === "arguments" && call ? call : record;
  refuel();
  const types = constantsOf(written, NOWHERE);
  const [only] = types?.length === 1 ? types : [];
  const mayBeManual = types ? types.includes("enabled") : isNamedThinking(node);
  if (!TYPES.has(only) && !mayBeManual) return undefined;
  const type = TYPES.has(only) ? (only as ThinkingType) : "varying";
  return { type, node, record, budget, display: entryOf(record, "display")?.value };
}

export function findSettings(module: Module): Setting[] {
  const spellings = new Set(dialectsFor(module.language.name).flatMap(({ typed }) => typed ?? []));
  const settings: Setting[] = [];
  const readTyped = (node: Node): Setting | undefined => {
    const { parent } = node;
    const isValue =
      (parent?.kind === "entry" || parent?.kind === "assignment") && parent.value === node;
    if (node.kind !== "call" && node.kind !== "record" && !isValue) return undefined;
    for (const spelling of spellings) {
      const setting = spelling.read(node);
      if (setting) return { ...setting, typed: { setting, spelling } };
    }
    return undefined;
  };
  const visit = (node: Node): void => {
    const setting = readTyped(node) ?? (node.kind === "record" ? readRecord(node) : undefined);
    if (setting) settings.push(setting);
    else for (const child of childrenOf(node)) if (child) visit(child);
  };
  visit(module.body);
  return settings;
}
