import type { Span } from "../../core/forms.js";
import type { Handlers, Parse, Reader } from "../../core/tree-sitter/index.js";

/** The function, class or module whose body is being read. */
export interface PythonScope {
  kind: "module" | "function" | "class" | "enum";
  /** The name that stands for the object of the enclosing method. */
  receiver?: string;
  outerNames: string[];
}

export interface Context {
  /** For annotations that are written as strings. */
  parse: Parse;
  scope: PythonScope;
  docstrings: Span[];
  /** The classes seen so far whose subclasses are of the same special kind. */
  typedDicts: Set<string>;
  enums: Set<string>;
  /** The name `cast` has been imported from a library that is not `typing`. */
  hasOtherCast?: boolean;
}

export type Read = Reader<Context>;
export type PythonHandlers<Result> = Handlers<Result, Context>;

export function within<Result>({ context }: Read, scope: PythonScope, read: () => Result): Result {
  const outer = context.scope;
  context.scope = scope;
  const result = read();
  context.scope = outer;
  return result;
}

/** A function's locals are out of reach of other files. Python itself calls `__dunder__` names. */
export function isExported(name: string, { context }: Read): boolean {
  return context.scope.kind !== "function" && (!name.startsWith("_") || /^__\w+__$/.test(name));
}

/** `Optional` for `typing.Optional`. */
export function lastName(dotted: string): string {
  return dotted.slice(dotted.lastIndexOf(".") + 1);
}
