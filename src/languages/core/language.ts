import type { Edit, Splice } from "./edits.js";
import type { Node, Span, Syntax } from "./forms.js";

export type LanguageName =
  | ("javascript" | "python")
  | ("go" | "java" | "csharp" | "php" | "ruby")
  | ("json" | "yaml" | "toml" | "properties" | "shell");

/** A text that a language has read, with its parents linked. */
export interface Module extends Syntax, Pick<Region, "exported"> {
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
  /** Reading a key or a field that is not there throws, and gives no null. */
  missingThrows?: boolean;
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
  /** `+=` and `|=` change a list or a record, and make no new one. */
  joinsInPlace?: boolean;
  /** A keyword argument that is given twice is an error, so no spread can replace one. */
  refusesRepeatedKeywords?: boolean;
  /** A function that declares no keywords gets them as a record. */
  keywordsMakeRecord?: boolean;
  /** It runs commands: a request is made of their flags, and its strings hold bodies, not prose. */
  commands?: boolean;
  /** Its parser finds errors in sound code, so only one in the same statement counts. */
  noisyErrors?: boolean;

  semantics?: Semantics;
  /** A parameter whose type has a name takes only values of that type. */
  nominalTypes?: boolean;
  /** A number field that nothing sets holds zero. */
  fieldsStartAtZero?: boolean;
  /** A method is declared apart from its type, with a `receiver`. */
  detachedMethods?: boolean;
  /** Its files see each other's declarations by their full names, with no import of a file. */
  namespaces?: Namespaces;

  /** Matches the declaration of a field that is serialised under another name. Both are words. */
  renamedField?(field: string, wireName: string): RegExp;
  /** Never throws on bad syntax: that goes in `errors`. */
  read(text: string, path: string): Syntax;
  /** Spells all of a module's edits at once, as splices that do not overlap. A trial needs no layout. */
  spell(module: Module, edits: Edit[], purpose?: "trial"): Splice[];
  /** The project's own file that an import names, if there is one. */
  resolveImport?(specifier: string, fromPath: string): string | undefined;
}

/** What a written name may stand for. `folder` is the only one that can declare it, if known. */
export interface Meaning {
  fullName: string;
  folder?: string;
}

/** How a language names what its files share. A full name ends in a dot and the declared name. */
export interface Namespaces {
  /** Global. Its first group that takes part is a name that the text may declare. */
  declaration: RegExp;
  /** The full name of what a variable or an assignment declares, if other files can name it. */
  fullNameOf(name: string, definition: Node, module: Module): string | undefined;
  /** What the parts of a dotted name may mean at that place, the nearest first. */
  meaningsOf(parts: string[], place: Node, module: Module): Meaning[];
  /** Whether another file could use the declaration at all. By default, any could. */
  isSeenBy?(name: string, module: Module, other: Pick<Module, "path" | "text">): boolean;
  /** `meaningsOf` misses nothing: no name is inherited, aliased or looked up from a string. */
  exact?: boolean;
}

/** Code that a file holds: all of it, a notebook's cells, a fence, or a page's scripts. */
export interface Region {
  language: Language;
  text: string;
  /** What the region would be called as a file of its own, such as `guide.md.tsx`. */
  path: string;
  /** The cells that a notebook exports to a module, which runs without the others. */
  exported?: Span[];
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
