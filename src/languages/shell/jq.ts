/** Reads the `jq` filters that matter here: those that build, edit or look into an object. */

import type { Expression, Span } from "../core/forms.js";
import type { Language } from "../core/language.js";
import { build } from "../core/tree-sitter/index.js";
import { someBelow, walk } from "../core/tree.js";
import { json } from "../json/index.js";
import { readJqObject } from "../json/read.js";
import { type Command, editedInput, streamValue } from "./command.js";
import type { ShellText } from "./text.js";
import { documentIn, formsOf, plainValueOf, valueOf, type Notes } from "./values.js";

const BINDING = /^--(arg|argjson|slurpfile|rawfile)$/;
/** The options that change neither the filter's place nor what its result means. */
const HARMLESS =
  /^(-[nrcjeRsSM]+|--(null-input|raw-output|compact-output|raw-input|slurp|sort-keys|tab|unbuffered))$/;
const REWRITES = /(?<![=!<>])=(?!=)|\b(del|with_entries|setpath)\(|\.\s*[+*]/;
const PATH = /^\s*(?=\.)((?:(?:\s*\|\s*)?(?:\.[A-Za-z_]\w*|\.?\[\d+\])|\s*\|\s*first\b(?!\())+)/;

const jqObject: Language = { ...json, read: readJqObject };

export function readJq(command: Command): Expression | undefined {
  const bindings = new Map<string, Expression>();
  const positional: ShellText[] = [];
  const args = [...command.args];
  for (let word = args.shift(); word; word = args.shift()) {
    if (BINDING.test(word.text)) {
      const [name, value] = args.splice(0, 2);
      if (!name || !value) return undefined;
      const read = word.text === "--argjson" ? valueOf(value, command.notes) : plainValueOf(value);
      if (word.text.startsWith("--arg")) bindings.set(`$${name.text}`, read);
    } else if (!HARMLESS.test(word.text)) positional.push(word);
  }
  const [filter, file] = positional;
  if (!filter || file?.text.startsWith("-")) return undefined;
  const object = objectIn(filter, bindings, command.notes);
  if (object || file) return object;
  if (!REWRITES.test(filter.text)) return pathIn(filter, command);
  // The objects that it adds are not read, and must not pass for absent.
  if (filter.text.includes("{")) command.notes.errors.push(build.span(filter.host));
  return editedInput(command);
}

function objectIn(
  filter: ShellText,
  bindings: Map<string, Expression>,
  notes: Notes,
): Expression | undefined {
  if (!/^\s*\{/.test(filter.text)) return undefined;
  const document = documentIn(filter, jqObject);
  const { body, comments, errors: faults } = document.module;
  // In jq, `//` is an operator, `#` starts a comment, and `\(` nests quotes inside a string.
  const isForeign = comments.length > 0 || /#|\\\([^)]*"/.test(withoutPlainStrings(filter.text));
  if (isForeign || faults.length > 0 || body.statements.length !== 1) return undefined;
  return formsOf(document, notes, (text, at) => {
    const value = bindings.get(text);
    if (!value) return undefined;
    if (!someBelow(value, (node) => node.kind === "record")) return copyAt(value, at);
    // A record must be in the tree once, where edits can reach it.
    bindings.delete(text);
    return value;
  });
}

function withoutPlainStrings(filter: string): string {
  return filter.replaceAll(/"(?:[^"\\]|\\.)*"/g, (text) => (text.includes("\\(") ? text : ""));
}

/** The argument itself stays where it is written, so that an edit never leaves it unread. */
function copyAt(value: Expression, at: Span): Expression {
  const copy = structuredClone(value);
  walk(copy, (node) => Object.assign(node, at));
  return copy;
}

function pathIn(filter: ShellText, command: Command): Expression | undefined {
  const [whole, path] = PATH.exec(filter.text) ?? [];
  if (!path || !command.input) return undefined;
  let value = streamValue(command.input, command.notes);
  command.input = undefined;
  for (const [step] of path.replaceAll(/\|\s*first/g, "[0]").matchAll(/\w+/g)) {
    value = /^\d/.test(step)
      ? build.index(filter.host, value, build.literal(filter.host, Number(step)))
      : build.dot(filter.host, value, { ...filter.host, text: step });
  }
  return whole === filter.text.trimEnd() ? value : build.other(filter.host, [value]);
}
