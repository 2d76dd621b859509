/** What the dialects of the typed SDKs share: reading a constructor, and naming its parts. */

import type { Code, Needed } from "../languages/core/edits.js";
import type { Expression, Member } from "../languages/core/forms.js";
import { keyOf, literalValue, unwrap } from "../languages/core/tree.js";
import type { Effort } from "../models/effort.js";
import type { ThinkingType, TypedSetting, TypedSpelling } from "./dialect.js";

/** The name with its qualifiers, where the expression is nothing but a name. */
function qualifiedName(node: Expression): string | undefined {
  if (node.kind === "name") return node.name;
  const object = node.kind === "access" && node.notation === "dot" && qualifiedName(node.object);
  return object ? `${object}.${keyOf(node)}` : undefined;
}

/** The name that a constant or the last part of a path has. */
export function lastName(node: Expression): string {
  if (node.kind === "access") return keyOf(node) ?? "";
  return node.kind === "name" ? node.name : "";
}

/** The type that a record builds, or the function or class that a call names. */
export function constructorName(node: Expression): string {
  if (node.kind === "record") return node.typeName ?? "";
  return (node.kind === "call" && qualifiedName(node.callee)) || "";
}

export function onlyArgument(node: Expression): Expression | undefined {
  const [only, second] = node.kind === "call" ? node.args : [];
  return only?.kind === "spread" || second ? undefined : only;
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

export function verbatim(text: string, needs: Needed[] = []): Code {
  return { kind: "verbatim", text, needs };
}

/** The word in a class's name, as the API has it: `BetweenTools` is `between_tools`. */
export function thinkingType(word: string): ThinkingType {
  return word.replace(/\B[A-Z]/g, "_$&").toLowerCase() as ThinkingType;
}

export const TYPE_WORD = "Enabled|Adaptive|Disabled|BetweenTools";

const THINKING_CLASS = new RegExp(`^(?:Beta)?ThinkingConfig(${TYPE_WORD})$`);

/** The word for its type, if the expression names one of the SDK's thinking classes. */
export function typeWordOf(className: Expression): string | undefined {
  return THINKING_CLASS.exec(lastName(className))?.[1];
}

/** The manual setting's constants are of another type than the adaptive one's, so go by name. */
function displayNamed(display: Expression): string | undefined {
  const name = qualifiedName(unwrap(display)) ?? String(literalValue(display));
  const isOfSdk = unwrap(display).kind === "literal" || /Display\.?[A-Z]+[a-z]*$/.test(name);
  return isOfSdk ? /(summarized|omitted)$/i.exec(name)?.[0].toLowerCase() : undefined;
}

/** The display that the setting has already, else the one asked for. */
export function displayFor(setting: TypedSetting, asked: string | undefined): string | undefined {
  return (setting.display && displayNamed(setting.display)) ?? asked;
}

/** What a constructor is given. A spread, or an argument with no name, has no key. */
export type Field = [key: string | undefined, value: Expression];

export function fieldsOf(members: Member[]): Field[] {
  return members.map((member) => [
    member.kind === "entry" ? keyOf(member) : undefined,
    member.value,
  ]);
}

export function namedArguments(args: Expression[]): Field[] {
  return args.flatMap((argument): Field[] =>
    argument.kind === "record" ? fieldsOf(argument.members) : [[undefined, argument]],
  );
}

export function settingOf(node: Expression, word: string, fields: Field[]): TypedSetting {
  const setting: TypedSetting = { type: thinkingType(word), node };
  for (const [key, value] of fields) {
    const name = key?.toLowerCase().replaceAll("_", "");
    if (name === "budgettokens") setting.budget = value;
    else if (name === "display" && displayNamed(value)) setting.display = value;
    else if (name !== "type" || (literalValue(value) ?? setting.type) !== setting.type)
      setting.hasOtherKeys = true;
  }
  return setting;
}

/** For an SDK that takes a plain record wherever it takes a class, which then needs no import. */
export function plainEffort(
  effort: (level: Effort) => Code,
): Pick<TypedSpelling, "effort" | "effortHolder"> {
  return {
    effort,
    effortHolder: (level) => ({
      kind: "record",
      members: [{ kind: "entry", key: "effort", value: effort(level) }],
    }),
  };
}

/** The type of a tool choice that a class or a union's key gives, where it forces a tool. */
export function forcedToolIn(choice: Expression): string | undefined {
  const node = unwrap(choice);
  const named = /ToolChoice(?:ParamOf|\.of)?(Any|Tool)\b/.exec(constructorName(node));
  const [only, another] = node.kind === "record" ? fieldsOf(node.members) : [];
  const keyed = another ? null : /^(?:Of)?(any|tool)$/i.exec(only?.[0] ?? "");
  return (named ?? keyed)?.[1]?.toLowerCase();
}
