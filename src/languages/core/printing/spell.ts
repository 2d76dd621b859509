import { type Edit, type Helper, type Splice, Unspellable } from "../edits.js";
import type { Node, Span } from "../forms.js";
import type { Module } from "../language.js";
import { childrenOf, overlaps, walk, withAncestors } from "../tree.js";
import { BlockEditor } from "./blocks.js";
import { commentDocs, dedented } from "./comments.js";
import { type Doc, group, hardline } from "./doc.js";
import type { Addition, Grammar } from "./grammar.js";
import { spellList } from "./list-edits.js";
import { breakLongLines } from "./long-lines.js";
import { Printer, type Workspace } from "./printer.js";
import { spellReplacement } from "./replacements.js";
import { type SourceText, sourceTextOf } from "./source-text.js";
import { applySplices, inOrder } from "./splices.js";
import { Styles } from "./style.js";
import { fingerprint, type Survey, survey, targetOf } from "./survey.js";

/** Spells all of a module's edits as sorted splices that do not overlap, or throws `Unspellable`. */
export function spell(module: Module, edits: readonly Edit[], grammar: Grammar): Splice[] {
  return edits.length === 0 ? [] : new Speller(module, grammar, survey(edits, grammar)).splices();
}

/** A noncharacter that stands for a line feed inside a string while code is being indented. */
const STRING_LINE_FEED = "\uFDD0";

class Speller implements Workspace {
  readonly source: SourceText;
  private readonly styles: Styles;
  private readonly additions = new Map<Node, Addition[]>();
  private readonly helperNames = new Map<string, string | undefined>();
  private readonly carryingComment = new Set<Node>();
  /** The nodes whose text is being made, outermost first. */
  private readonly roots: Node[] = [];
  /** The nodes with an edit at or below them, once the prelude has added its own. */
  private edited?: Set<Node>;

  constructor(
    readonly module: Module,
    readonly grammar: Grammar,
    private readonly edits: Survey,
  ) {
    this.source = sourceTextOf(module);
    this.styles = new Styles(module, this.source, grammar);
  }

  splices(): Splice[] {
    const { module, grammar } = this;
    const prelude = this.prelude();
    this.edited = withAncestors([...this.edits.byOwner.keys(), ...this.additions.keys()]);
    const splices = checked([...prelude, ...this.splicesIn(module.body)]).map((splice) => ({
      ...splice,
      text: splice.text.replaceAll(STRING_LINE_FEED, "\n"),
    }));
    if (!this.edits.hasConditional) return splices;
    return breakLongLines(module, splices, grammar, this.styles.at(module.body));
  }

  printerAt(node: Node): Printer {
    return new Printer(this, node, this.styles.at(node));
  }

  helperName(helper: Helper): string {
    const name = this.helperNames.get(fingerprint(helper));
    if (!name) throw new Unspellable("a helper cannot be written in this file's language");
    return name;
  }

  carryComment(statement: Node): void {
    this.carryingComment.add(statement);
  }

  moved(node: Node): Doc {
    const { source } = this;
    if (this.roots.includes(node)) throw new Unspellable("code would be moved into itself");
    const end = (this.carryingComment.has(node) && source.endOfLineAfter(node.end)) || node.end;
    const written = source.of({ start: node.start, end });
    if (written.includes(STRING_LINE_FEED)) throw new Unspellable("the code holds a noncharacter");

    const inner = checked(this.splicesIn(node)).map(({ start, end: to, text }) => {
      if (start < node.start || to > end) throw new Unspellable("two edits change the same code");
      return { start: start - node.start, end: to - node.start, text };
    });
    const text = applySplices(this.withStringsProtected(node, written), inner);
    const doc = dedented(text, source.indentationAt(node.start));
    return text.includes(STRING_LINE_FEED) ? group(doc, true) : doc;
  }

  lostComments(node: Node): Span[] {
    const comments = this.source.commentsIn(node.start, node.end);
    if (comments.length === 0) return [];
    const moved: Node[] = [];
    walk(node, (inner) => this.edits.moved.has(inner) && moved.push(inner));
    return comments.filter((comment) => !moved.some((inner) => overlaps(inner, comment)));
  }

  rescue(node: Node): Splice[] {
    const comments = this.lostComments(node);
    if (comments.length === 0) return [];
    const root = this.roots.at(-1);
    for (let at: Node | undefined = node; at && at !== root; at = at.parent) {
      const isItem = ["record", "list", "block", "class"].includes(at.parent?.kind ?? "");
      if (!isItem || !this.source.startsLine(at.start)) continue;
      const rows = commentDocs(this.source, comments).map((doc) => [doc, hardline]);
      return [this.printerAt(at).splice({ start: at.start, end: at.start }, rows)];
    }
    throw new Unspellable("a comment inside the code to change would have no place");
  }

  private prelude(): Splice[] {
    const { edits, grammar } = this;
    if (edits.helpers.length + edits.needs.length === 0) return [];
    if (!grammar.prelude) throw new Unspellable("nothing can be declared or imported in this file");
    const { additions, helperNames } = grammar.prelude(edits, this.printerAt(this.module.body));
    edits.helpers.forEach((helper, index) => {
      this.helperNames.set(fingerprint(helper), helperNames?.[index]);
    });
    return additions.flatMap((addition) => {
      if (addition.kind === "splice") return [addition.splice];
      const owner = addition.kind === "lines" ? addition.statement.parent : addition.into;
      if (addition.kind === "import-name") reviveImport(edits, addition.into);
      if (owner) this.additions.set(owner, [...(this.additions.get(owner) ?? []), addition]);
      return [];
    });
  }

  /** The splices for all edits below the node, except those inside code that goes. */
  private splicesIn(root: Node): Splice[] {
    const splices: Splice[] = [];
    const visit = (node: Node): void => {
      const edits = this.edits.byOwner.get(node);
      const rewritten = edits && node.kind === "block" && node.bare;
      for (const child of rewritten ? [] : childrenOf(node)) {
        if (child && (this.edited?.has(child) ?? true) && !this.edits.removed.has(child))
          visit(child);
      }
      if (edits || this.additions.has(node)) splices.push(...this.spellOwn(node, edits ?? []));
    };
    this.roots.push(root);
    visit(root);
    this.roots.pop();
    return splices;
  }

  private spellOwn(owner: Node, edits: Edit[]): Splice[] {
    const splices: Splice[] = [];
    const together: (Edit | Addition)[] = [...(this.additions.get(owner) ?? [])];
    for (const edit of edits) {
      const own = this.grammar.edit?.(edit, this.printerAt(targetOf(edit)));
      if (own) splices.push(...own);
      else if (edit.kind === "splice")
        splices.push({ start: edit.from, end: edit.to, text: edit.text });
      else if (edit.kind === "replace" || edit.kind === "rename" || edit.kind === "retype") {
        splices.push(...spellReplacement(this, edit));
      } else together.push(edit);
    }
    if (together.length === 0) return splices;
    if (owner.kind === "block" || owner.kind === "class") {
      return [...splices, ...new BlockEditor(this, owner).spell(together)];
    }
    if (together.some((edit) => "statement" in edit)) {
      throw new Unspellable("the code to change is not a statement of its own");
    }
    return [...splices, ...spellList(this, owner, together)];
  }

  private withStringsProtected(root: Node, written: string): string {
    const strings: Span[] = [];
    walk(root, (node) => {
      if (["literal", "template", "pattern"].includes(node.kind)) strings.push(node);
    });
    return written.replaceAll("\n", (lineFeed, index: number) => {
      const at = { start: root.start + index, end: root.start + index + 1 };
      return strings.some((string) => overlaps(string, at)) ? STRING_LINE_FEED : lineFeed;
    });
  }
}

/** An import that loses all its names stays after all when it gains one. */
function reviveImport(edits: Survey, imports: Extract<Node, { kind: "imports" }>): void {
  if (!edits.removed.delete(imports) || !imports.parent) return;
  const others = edits.byOwner
    .get(imports.parent)
    ?.filter((edit) => edit.kind !== "remove" || edit.node !== imports);
  edits.byOwner.set(imports.parent, others ?? []);
  edits.byOwner.set(
    imports,
    imports.names.map((node) => ({ kind: "remove", node })),
  );
}

function checked(splices: Splice[]): Splice[] {
  const sorted = inOrder(splices.filter(({ start, end, text }) => text || start < end));
  if (sorted.some((splice, index) => splice.start < (sorted[index - 1]?.end ?? 0))) {
    throw new Unspellable("two edits change the same code");
  }
  return sorted;
}
