/** Short ways to see what a language read, and to ask it for edits. */

import type { Code, Edit } from "../../../src/languages/core/edits.js";
import type { Node } from "../../../src/languages/core/forms.js";
import type { Language, Module } from "../../../src/languages/core/language.js";
import { readModule } from "../../../src/languages/core/module.js";
import { applySplices } from "../../../src/languages/core/printing/splices.js";
import { childrenOf, keyOf, walk } from "../../../src/languages/core/tree.js";

const FLAGS = ["constant", "exported", "implicit", "shorthand", "partial", "operator", "leaves"];

/** The form as one line of text. */
function outline(node: Node): string {
  const parts = childrenOf(node).flatMap((child) => (child ? [outline(child)] : []));
  switch (node.kind) {
    case "literal":
      return JSON.stringify(node.value);
    case "name":
    case "variable":
      return node.name;
    case "self":
      return "self";
    case "pattern":
      return `/${node.source}/${node.flags}`;
    case "access":
      return node.notation === "dot" ? `${parts[0]}.${keyOf(node)}` : `${parts[0]}[${parts[1]}]`;
    case "record":
      return `${node.notation === "arguments" ? "args" : ""}{${parts.join(", ")}}`;
    case "entry":
      return `${keyOf(node)}: ${parts[1]}`;
    case "call":
      return `${parts[0]}(${parts.slice(1).join(", ")})`;
    case "block":
      return `<${parts.join("; ")}>`;
    case "evaluation":
    case "parameter":
      return parts.join(" ");
    case "import":
      return `${node.imported} as ${node.local}`;
    case "imports":
      return `(from ${node.module} ${parts.join(", ")})`;
    default: {
      const flags = Object.entries(node).flatMap(([key, value]) => {
        if (key === "outerNames") return [`outer:${String(value)}`];
        return FLAGS.includes(key) && value ? [value === true ? key : String(value)] : [];
      });
      return `(${[node.kind, ...flags.sort(), ...parts].join(" ")})`;
    }
  }
}

export const value = (constant: string, like?: Node) =>
  ({ kind: "value", value: constant, like }) as Code;
export const source = (node: Node) => ({ kind: "source", node }) as Code;
export const entry = (key: string, code: Code) => ({ kind: "entry", key, value: code }) as const;
export const record = (key: string, code: Code): Code => ({
  kind: "record",
  members: [entry(key, code)],
});
export const index = (object: Node, key: string) =>
  ({ kind: "access", object: source(object), key, notation: "index" }) as const;

/** The first node of the kind whose text starts so. */
export type Find = <Kind extends Node["kind"]>(
  kind: Kind,
  start?: string,
) => Extract<Node, { kind: Kind }>;

export function toolsFor(language: Language) {
  const read = (text: string) => readModule({ language, text, path: "/project/main" });

  function editOnce(text: string, ask: (find: Find, module: Module) => Edit[]): string {
    const module = read(text);
    const nodes: Node[] = [];
    walk(module.body, (node) => nodes.push(node));
    const find = (kind: string, start = "") =>
      nodes.find((node) => node.kind === kind && text.startsWith(start, node.start));
    const result = applySplices(text, language.spell(module, ask(find as Find, module)));
    if (read(result).errors.length > 0) throw new Error(`The result does not parse:\n${result}`);
    return result;
  }

  return {
    read,
    outlineOf: (text: string): string => {
      const { body, errors } = read(text);
      return errors.length > 0 ? "syntax error" : outline(body).slice(1, -1);
    },
    /** The text after the edits, which a copy with CRLF must take alike. */
    edited: (text: string, ask: (find: Find, module: Module) => Edit[]): string => {
      const result = editOnce(text, ask);
      const windows = editOnce(`${text}\n`.replaceAll("\n", "\r\n"), ask);
      if (windows !== `${result}\n`.replaceAll("\n", "\r\n"))
        throw new Error(`With CRLF:\n${windows}`);
      return result;
    },
  };
}

/** What a migration asks of a request that is written as one record. */
export function migration(find: Find, effortKey: string): Edit[] {
  const statement = find("block").statements[0];
  const entries: Extract<Node, { kind: "entry" }>[] = [];
  walk(statement, (node) => node.kind === "entry" && entries.push(node));
  const named = (key: string) => entries.find((candidate) => keyOf(candidate) === key)!;
  const [thinking, type] = [named("thinking"), named("type")];
  const like = (word: string) => value(word, type.value);
  return [
    { kind: "replace", node: type.value, code: like("adaptive") },
    {
      kind: "replace-member",
      member: named("budget_tokens"),
      members: [entry("display", like("summarized"))],
    },
    {
      kind: "add",
      record: thinking.parent as Extract<Node, { kind: "record" }>,
      after: thinking,
      members: [entry(effortKey, record("effort", like("high")))],
    },
    ...(named("temperature") ? [{ kind: "remove", node: named("temperature") } as const] : []),
  ];
}
