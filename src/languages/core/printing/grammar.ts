/**
 * What a language tells the speller about its syntax. The smallest grammar, for JSON:
 *
 *     const grammar: Grammar = {
 *       style: { quote: '"', quotedKeys: true, trailingCommas: false },
 *       quotes: ['"'],
 *       expandsRecords: true,
 *       key: (name, printer) => `${printer.string(name)}: `,
 *     };
 *     const json: Language = { ..., spell: (module, edits) => spell(module, edits, grammar) };
 *
 * Whatever a grammar leaves out is `Unspellable`. A hook that returns `undefined` gets the default.
 *
 * The speller relies on spans: an item of a list or record excludes its comma and includes its
 * parentheses, a statement includes its semicolon, and a string over several lines is a `literal`
 * or a `template` (so that it is never re-indented).
 */

import type { Code, Edit, Helper, MemberCode, Needed, Splice, StatementCode } from "../edits.js";
import type { Expression, Imports, Node, Operator, RecordForm, Span, Statement } from "../forms.js";
import type { Doc } from "./doc.js";
import type { Printed } from "./precedence.js";
import type { Printer } from "./printer.js";
import type { Style } from "./style.js";

export interface Grammar {
  /** The style to use where the file shows none. The rest defaults to Prettier's. */
  style?: Partial<Style>;
  /** The quotes that may be copied from strings nearby. Default: both. */
  quotes?: Style["quote"][];
  /** Default: `true`, `false`, `null`. `undefined` is written as `null` unless it has a word. */
  words?: Partial<Record<"true" | "false" | "null" | "undefined", string>>;

  /**
   * All that precedes an entry's value: `name: `, `name=`, `'name' => `. `record` is the existing
   * record that receives the entry; it is absent inside a new record.
   */
  key(name: string, printer: Printer, record?: RecordForm): string;
  /** The brackets of a new record. Default: braces. */
  brackets?: [open: string, close: string];
  /** In a list with an item per line, a new record has a member per line, as in JSON. */
  expandsRecords?: boolean;
  /** `...` or `**`. With `conditional`, it also spells `when` members. */
  spread?: string;
  /** Between an object and a member's name. Default: a dot. */
  dot?: string;

  /** The language's operators, beyond `+` and `>`. */
  operators?: Partial<Record<Operator, string>>;
  /** Default: `!`. */
  not?: "!" | "not ";
  /** `test ? a : b`, or `a if test else b`. */
  conditional?: "ternary" | "if-else";
  /** The `Level` of the user's own expression, where its form misleads (Ruby's `and`). */
  levelOf?(node: Expression, text: string): number | undefined;

  /**
   * `braces`: `if (test) {`; `go`: `if test {`; `indent`: `if test:`, and a line may break only
   * inside brackets; `end`: `if test` … `end`. Without it, statements can only be removed.
   */
  blocks?: "braces" | "go" | "indent" | "end";
  /** What a block holds when its last statement goes: `pass`. */
  emptyBlock?: string;

  /** Comes first for all code, nested too. No default: `one-of`. */
  expression?(code: Code, printer: Printer): Printed | undefined;
  /** Comes first for each member. It may give several, or none. */
  member?(code: MemberCode, printer: Printer, record?: RecordForm): Doc[] | undefined;
  /** Comes first, and writes its own `printer.semicolon`. No default: `declaration`. */
  statement?(code: StatementCode, printer: Printer): Doc | undefined;
  /**
   * Takes over an edit that is not a matter of commas or whole statements, such as one on a chain
   * of builder calls. `printer.splice` lays code out; `printer.rescue` keeps a node's comments.
   */
  edit?(edit: Edit, printer: Printer): Splice[] | undefined;
  /** The comma-separated items of a node, where they are not its members, items or names. */
  itemsOf?(node: Node): Node[] | undefined;
  /** The imports that its way of writing this code needs, such as Python's `cast`. */
  needsOf?(code: Code | MemberCode | StatementCode): Needed[];
  /** Declares helpers and imports. Called once, and only if the edits want any. */
  prelude?(wanted: Wanted, printer: Printer): Prelude;
}

export interface Wanted {
  /** Each once. `typeOnly` when only `retype` edits need it. */
  needs: (Needed & { typeOnly: boolean })[];
  helpers: Helper[];
  /** What the edits remove or replace: an import among these is no longer in scope. */
  removed: ReadonlySet<Node>;
}

export interface Prelude {
  additions: Addition[];
  /** The name under which each of `Wanted.helpers` is declared, in the same order. */
  helperNames?: string[];
}

/** Additions go through the speller so that they combine with edits to the same statements. */
export type Addition =
  /** One more name in an import's list, before `before` or else last. */
  | { kind: "import-name"; into: Imports; text: string; before?: Span }
  /** Lines beside a statement, which may itself be removed, set off by `blankLines` each side. */
  | { kind: "lines"; side: "before" | "after"; statement: Statement; doc: Doc; blankLines?: number }
  | { kind: "splice"; splice: Splice };
