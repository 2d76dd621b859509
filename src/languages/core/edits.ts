/** The neutral edits that transforms ask for, and that each language spells as splices. */

import type {
  Access,
  Block,
  Constant,
  Entry,
  Expression,
  Import,
  Member,
  RecordForm,
  Span,
  Statement,
  TypeForm,
} from "./forms.js";

export interface Splice extends Span {
  text: string;
}

/** A name that new code needs in scope. A language adds it only if it is not there already. */
export interface Needed {
  module: string;
  name: string;
  /** What the new code calls it, if not `name`. */
  local?: string;
  /** The module is the project's own, and may not be written yet. */
  own?: boolean;
  /** Code for the top of the file that defines it, in place of an import. */
  definition?: string;
}

/** An expression to write. The language adds the parentheses that its precedence needs. */
export type Code =
  /**
   * `exact` asks that a string keep its literal type (`as const`) where nothing else types it.
   * `like` is a literal whose quoting to copy, symbols and plain YAML scalars included.
   */
  | { kind: "value"; value: Constant; exact?: boolean; like?: Expression }
  /** The user's own text, comments and all, indented for its new place. */
  | { kind: "source"; node: Expression }
  /** Text in the file's language: a name, or a typed SDK's constructor. */
  | { kind: "verbatim"; text: string; needs?: Needed[] }
  | { kind: "record"; members: MemberCode[] }
  /** A `verbatim` callee brings its import with it, in `needs`. */
  | { kind: "call"; callee: Code; args: Code[] }
  /** Text in the file's language around other code. The whole binds as tightly as a call. */
  | { kind: "phrase"; parts: (string | Code)[] }
  /** Clauses between brackets, as in a comprehension: on one line, or each on its own. */
  | { kind: "clauses"; open: string; clauses: Code[]; close: string; commas?: boolean }
  | { kind: "access"; object: Code; key: string; notation: Access["notation"] }
  /** Calls a helper, which the language declares once per file under a name that is free. */
  | { kind: "helper"; helper: Helper; argument: Code }
  | { kind: "conditional"; test: Code; whenTrue: Code; whenFalse: Code }
  | { kind: "binary"; operator: "and" | "coalesce" | "+" | ">"; left: Code; right: Code }
  | { kind: "not"; value: Code }
  /** Tests that the value is one of the strings, in a way that narrows its type. */
  | { kind: "one-of"; value: Code; options: string[] }
  /** The value itself, asserted to be one of the strings where the file is type-checked. */
  | { kind: "assert-one-of"; value: Code; options: string[] };

export type MemberCode =
  | { kind: "entry"; key: string; value: Code }
  | { kind: "spread"; value: Code }
  /** The user's own member, moved here with the comments inside it. */
  | { kind: "source"; node: Member }
  /** Members that are present only on one side of a test. */
  | { kind: "when"; test: Code; whenTrue: MemberCode[]; whenFalse: MemberCode[] };

export type StatementCode =
  /** With `setter`, the target is an access, written as a builder's call. */
  | { kind: "assignment"; target: Code; value: Code; setter?: boolean }
  | { kind: "declaration"; name: string; value: Code }
  | { kind: "if"; test: Code; whenTrue: StatementCode[]; whenFalse: StatementCode[] }
  /** The user's own statement, moved here with its comments. */
  | { kind: "source"; node: Statement };

/** A small function of one argument. `name` is in camel case; a language applies its own case. */
export type Helper = { name: string; comment: string; parameter: string } &
  /** True for a Claude id whose version is `since` or later, ignoring case. */
  (
    | {
        shape: "version";
        /** Captures the major version, and the minor one if there is one. */
        pattern: string;
        /** 4.6 is 406. */
        since: number;
        /** Matches the ids that pass though they have no version. */
        unversioned: string;
        /** Whole ids, in lower case, that pass or fail whatever they look like. */
        passing: string[];
        failing: string[];
        /** The argument may be an object that holds the id under this key. */
        objectKey?: string;
      }
    /** The result of the first step that the number satisfies, else `otherwise`. */
    | { shape: "steps"; steps: Step[]; otherwise: string }
  );

export interface Step {
  operator: "<" | "<=";
  limit: number;
  result: string;
}

/** No edit loses a comment: one inside or after removed code stays near where it was. */
export type Edit =
  | { kind: "replace"; node: Expression; code: Code }
  | { kind: "rename"; entry: Entry; key: string }
  /** Adds members after `after`, or first without it. `after` may itself be removed or replaced. */
  | { kind: "add"; record: RecordForm; after?: Member; members: MemberCode[] }
  | { kind: "replace-member"; member: Member; members: MemberCode[] }
  /** An expression must be an item of a list. Removing the last import removes its statement. */
  | { kind: "remove"; node: Member | Expression | Statement | Import }
  | { kind: "insert"; side: "before" | "after"; statement: Statement; code: StatementCode[] }
  | { kind: "replace-statement"; statement: Statement; code: StatementCode[] }
  /** Finished text in place of a stretch of the module whose body is `node`. */
  | { kind: "splice"; node: Block; from: number; to: number; text: string }
  | { kind: "retype"; type: TypeForm; name: string; needs?: Needed[] };

/** Thrown by a language that has no safe way to write an edit. The message completes "because". */
export class Unspellable extends Error {}
