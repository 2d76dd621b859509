/** Loads a grammar on demand, and parses text into plain objects. */

import { createRequire } from "node:module";
import type * as TreeSitter from "@vscode/tree-sitter-wasm";
import type { Span } from "../forms.js";
import { errorSpans } from "./errors.js";
import { SyntaxNode } from "./syntax-node.js";

type Grammar = "python" | "go" | "java" | "c-sharp" | "php" | "ruby" | "bash";

export interface Parsed {
  root: SyntaxNode;
  comments: Span[];
  errors: Span[];
}

/** With `part`, it parses only that stretch; offsets still count from the start of the text. */
export type Parse = (text: string, part?: Span) => Parsed;

const PACKAGE = "@vscode/tree-sitter-wasm";
const COMMENTS = new Set(["comment", "line_comment", "block_comment"]);

// The package stays outside the bundle, so its files are found where it is installed.
const requireInstalled = createRequire(import.meta.url);

let runtime: Promise<typeof TreeSitter> | undefined;
const parsers = new Map<Grammar, Promise<Parse>>();

export function loadParser(grammar: Grammar): Promise<Parse> {
  const parser = parsers.get(grammar) ?? createParser(grammar);
  parsers.set(grammar, parser);
  return parser;
}

async function loadRuntime(): Promise<typeof TreeSitter> {
  const treeSitter = requireInstalled(PACKAGE) as typeof TreeSitter;
  await treeSitter.Parser.init({ locateFile: () => wasmPath("tree-sitter") });
  return treeSitter;
}

function wasmPath(name: string): string {
  return requireInstalled.resolve(`${PACKAGE}/wasm/${name}.wasm`);
}

async function createParser(grammar: Grammar): Promise<Parse> {
  const { Language, Parser } = await (runtime ??= loadRuntime());
  const language = await Language.load(wasmPath(`tree-sitter-${grammar}`));
  const parser = new Parser().setLanguage(language);
  const named = language.types.map((_, id) => language.nodeTypeIsNamed(id));

  return (text, { start, end } = { start: 0, end: text.length }) => {
    const tree = parser.parse(text.slice(start, end));
    if (!tree) throw new Error(`The ${grammar} parser gave no tree`);
    const cursor = tree.walk();
    try {
      const { root, comments } = copyTree(cursor, language, named, text, start);
      const errors = errorSpans(tree.rootNode).map((error) => ({
        start: error.start + start,
        end: error.end + start,
      }));
      return { root, comments, errors };
    } finally {
      cursor.delete();
      tree.delete();
    }
  };
}

/** Every question to a node crosses into WebAssembly, so one cursor pass asks each of them once. */
function copyTree(
  cursor: TreeSitter.TreeCursor,
  { types, fields }: TreeSitter.Language,
  named: boolean[],
  text: string,
  offset: number,
): Omit<Parsed, "errors"> {
  const copy = (parent?: SyntaxNode): SyntaxNode => {
    const id = cursor.nodeTypeId;
    const field = fields[cursor.currentFieldId] ?? undefined;
    const start = offset + cursor.startIndex;
    const end = offset + cursor.endIndex;
    const type = types[id] ?? "ERROR";
    return new SyntaxNode(type, named[id] ?? true, field, start, end, parent, text);
  };

  const root = copy();
  const comments: Span[] = [];
  let parent = cursor.gotoFirstChild() ? root : undefined;
  while (parent) {
    const node: SyntaxNode = copy(parent);
    if (COMMENTS.has(node.type)) {
      // Some grammars take the CR of a CRLF into a line comment.
      comments.push({ start: node.start, end: node.start + node.text.trimEnd().length });
    } else if (node.type !== "line_continuation") {
      parent.children.push(node);
      if (node.isNamed && cursor.gotoFirstChild()) {
        parent = node;
        continue;
      }
    }
    while (parent && !cursor.gotoNextSibling()) {
      cursor.gotoParent();
      parent = parent.parent;
    }
  }
  return { root, comments };
}
