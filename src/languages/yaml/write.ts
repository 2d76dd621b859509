/** Writes values as YAML, quoted like those nearby. */

import { type Code, type MemberCode, Unspellable } from "../core/edits.js";
import type { Constant, Node } from "../core/forms.js";
import { childrenOf } from "../core/tree.js";

export interface YamlStyle {
  /** The text that `source` code comes from. */
  text: string;
  /** Empty for plain scalars. */
  quote: string;
  keyQuote: string;
  /** `{ a: 1 }` rather than `{a: 1}`. */
  padded: boolean;
}

const PLAIN = /^[A-Za-z][\w./@-]*(:[\w./@-]+)*$/;
/** What YAML 1.1 reads as something other than a string. */
const RESERVED = /^(y|n|yes|no|on|off|true|false|null)$/i;

/** The style of the first key and the first string at or below the node, or else above it. */
export function styleNear(node: Node, text: string, padded = false): YamlStyle {
  const quoteOf = (role: "key" | "value"): string => {
    for (let at: Node | undefined = node; at; at = at.parent) {
      const found = firstString(at, role);
      if (found) return quoteAt(text, found);
    }
    return "";
  };
  return { text, padded, quote: quoteOf("value"), keyQuote: quoteOf("key") };
}

/** A string that needs its quotes says nothing about the writer's habit. */
function firstString(node: Node, role: "key" | "value"): Node | undefined {
  if (node.kind === "literal") {
    const isKey = node.parent?.kind === "entry" && node.parent.key === node;
    const isFree = typeof node.value === "string" && canBePlain(node.value);
    return isFree && isKey === (role === "key") ? node : undefined;
  }
  for (const child of childrenOf(node)) {
    const found = child && firstString(child, role);
    if (found) return found;
  }
  return undefined;
}

function quoteAt(text: string, { start }: Node): string {
  return /["']/.exec(text.charAt(start))?.[0] ?? "";
}

function canBePlain(value: string): boolean {
  return PLAIN.test(value) && !RESERVED.test(value);
}

function scalar(value: Constant, quote: string): string {
  if (typeof value !== "string") return String(value ?? null);
  if (!quote && canBePlain(value)) return value;
  return quote === "'" && !/['\n]/.test(value) ? `'${value}'` : JSON.stringify(value);
}

function copied(node: Node, { text }: YamlStyle): string {
  const written = text.slice(node.start, node.end);
  if (written.includes("\n"))
    throw new Unspellable("a value over several lines would have to move");
  return written;
}

export function flowValue(code: Code, style: YamlStyle): string {
  if (code.kind === "value") {
    return scalar(code.value, code.like ? quoteAt(style.text, code.like) : style.quote);
  }
  if (code.kind === "source") return copied(code.node, style);
  if (code.kind !== "record") throw new Unspellable("YAML cannot compute a value");
  const members = code.members.map((member) => flowMember(member, style)).join(", ");
  return style.padded && members ? `{ ${members} }` : `{${members}}`;
}

export function flowMember(code: MemberCode, style: YamlStyle): string {
  if (code.kind === "source") return copied(code.node, style);
  if (code.kind !== "entry") throw new Unspellable("YAML cannot compute a value");
  return `${scalar(code.key, style.keyQuote)}: ${flowValue(code.value, style)}`;
}

/** The member's lines, before they are indented to their place. */
export function blockMember(code: MemberCode, style: YamlStyle, indentUnit: string): string[] {
  if (code.kind !== "entry" || code.value.kind !== "record" || code.value.members.length === 0) {
    return [flowMember(code, style)];
  }
  const lines = code.value.members.flatMap((member) => blockMember(member, style, indentUnit));
  return [`${scalar(code.key, style.keyQuote)}:`, ...lines.map((line) => indentUnit + line)];
}
