/** What the reader remembers about a form, so that the speller can write in its place. */

import type { Node, RecordForm, Span } from "../core/forms.js";
import type { Module } from "../core/language.js";
import type { ShellText } from "./text.js";

/** JSON or YAML inside a word or a heredoc. Its module's offsets are those of `text`. */
export interface Document {
  text: ShellText;
  module: Module;
}

/** An option with its value. `previousEnd` is where the word before it ends. */
export interface Option extends Span {
  previousEnd: number;
}

type Origin =
  /** `node` is the form's twin in the document's own module. */
  | { kind: "embedded"; document: Document; node: Node }
  /** A literal that is all of this text. */
  | { kind: "text"; text: ShellText }
  /** A member or an item that these options of a command make. */
  | { kind: "options"; options: Option[] }
  /** A record whose keys are flags that start with `prefix`, and the keys of `input`. */
  | { kind: "flags"; prefix: string; last: Span; input?: RecordForm };

export const origins = new WeakMap<Node, Origin>();

export function withOrigin<Form extends Node>(node: Form, origin: Origin): Form {
  origins.set(node, origin);
  return node;
}
