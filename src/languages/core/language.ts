import type { Edit, Splice } from "./edits.js";
import type { Span, Syntax } from "./forms.js";

export type LanguageName =
  | ("javascript" | "python")
  | ("go" | "java" | "csharp" | "php" | "ruby")
  | ("json" | "yaml" | "shell");

/** A text that a language has read, with its parents linked. */
export interface Module extends Syntax {
  /** Absolute. For embedded code it is the host file's path plus the extension of the code. */
  path: string;
  text: string;
  language: Language;
}

/** Where operators and standard methods differ between languages. */
export interface Semantics {
  /** What is false besides `false` and null, if not zero and "": those and empty collections, or nothing. */
  falsy?: "empty" | "nothing";
  /** `/` of two integers is an integer. */
  wholeDivision?: boolean;
  /** `replace` with a string replaces only the first occurrence. */
  replacesFirst?: boolean;
  /** The count that `split` takes is of cuts, or of parts to keep, and not of parts to make. */
  splitCounts?: "cuts" | "kept";
  /** `match` matches only at the start. */
  anchorsMatch?: boolean;
  /** The second argument of `substring` and `slice` is a length. */
  slicesByLength?: boolean;
  /** `split` and `replaceAll` take their first argument as a pattern. */
  patternsAsText?: boolean;
  /** What a loop over a map takes, if not its pairs. */
  loopsOver?: "keys" | "values";
  /** A text that is no number converts to this, and throws nothing. */
  notANumber?: number;
}

export interface Language {
  name: LanguageName;
  /** Assigning to a name declares it for the whole function, as in Python. */
  assignmentDeclares?: boolean;
  /** A class's fields and methods are in scope without `this`, as in Java. */
  fieldsInScope?: boolean;
  /** It holds records and no logic, so a record's key or `id` may name its model. */
  data?: boolean;
  /** A record's keys are read with brackets, so a dot reads a field of an object. */
  keysByIndex?: boolean;
  /** It can spell helpers, conditionals and `when` members. */
  writesLogic?: boolean;

  semantics?: Semantics;

  /** Never throws on bad syntax: that goes in `errors`. */
  read(text: string, path: string): Syntax;
  /** Spells all of a module's edits at once, as splices that do not overlap. */
  spell(module: Module, edits: Edit[]): Splice[];
  /** The project's own file that an import names, if there is one. */
  resolveImport?(specifier: string, fromPath: string): string | undefined;
}

/** Code that a file holds: all of it, a notebook's cells, a fence, or a page's scripts. */
export interface Region {
  language: Language;
  text: string;
  /** What the region would be called as a file of its own, such as `guide.md.tsx`. */
  path: string;
  /** The offset in the file of an offset in the region. */
  toFileOffset(offset: number): number;
  /** The file's splices for the region's, escaped or indented as the file needs. */
  toFileSplices(splices: Splice[]): Splice[];
}

/** Says from its text whether a fence or a script may matter. The others get no parser. */
export type WorthReading = (code: string) => boolean;

/** A kind of file, and the way to the code in it. */
export interface Format {
  /** Loads the parsers that this text needs. `regions` may be called once it has settled. */
  prepare?(text: string): Promise<void>;
  /** Throws `Unreadable` when the file is not of this format. */
  regions(text: string, path: string): Region[];
  /** Code that the file holds and that no language reads, as offsets in the file. */
  unread?(text: string): Span[];
}

/** The message names the cause, for the report. */
export class Unreadable extends Error {}
