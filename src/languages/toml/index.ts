import { basename } from "node:path";
import { type Edit, type Splice, Unspellable } from "../core/edits.js";
import { type Language, Unreadable } from "../core/language.js";
import { readToml } from "./read.js";

/** Their keys are the names of packages and features, which may be any word. */
const MANIFEST = /^(?:pyproject|Cargo|pylock(?:\..+)?|.+\.versions)\.toml$/;

export const toml: Language = {
  name: "toml",
  data: true,
  read(text, path) {
    if (MANIFEST.test(basename(path))) throw new Unreadable("a manifest is not read");
    return readToml(text);
  },
  spell: ({ text }, edits) => edits.map((edit) => movedId(edit, text)),
};

/** The only edit: one model id takes the place of another, between the same quotes. */
function movedId(edit: Edit, text: string): Splice {
  const splice = spliceOf(edit, text);
  if (splice && /claude/i.test(text.slice(splice.start, splice.end))) return splice;
  throw new Unspellable("only a model id is changed in a TOML file");
}

function spliceOf(edit: Edit, text: string): Splice | undefined {
  if (edit.kind === "splice") return { start: edit.from, end: edit.to, text: edit.text };
  if (edit.kind !== "replace" || edit.node.kind !== "literal" || edit.code.kind !== "value")
    return undefined;
  const old = String(edit.node.value);
  const start = text.indexOf(old, edit.node.start);
  const end = start + old.length;
  return start >= 0 && end < edit.node.end
    ? { start, end, text: String(edit.code.value) }
    : undefined;
}
