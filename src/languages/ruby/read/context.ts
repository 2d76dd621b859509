import type { Handlers, Reader, SyntaxNode } from "../../core/tree-sitter/index.js";

/** A file, class, method or block. Ruby tells a local from a call by what was assigned so far. */
interface RubyScope {
  locals: Set<string>;
  /** Only a block sees the locals around it. */
  around?: RubyScope;
  /** The locals of `around` that this block assigns. */
  outerNames: Set<string>;
}

export interface Context {
  scope: RubyScope;
  /** The body of each heredoc, by its opening marker. */
  heredocs: Map<SyntaxNode, SyntaxNode>;
}

export type Read = Reader<Context>;
export type RubyHandlers<Result> = Handlers<Result, Context>;

export function newScope(around?: RubyScope): RubyScope {
  return { locals: new Set(), around, outerNames: new Set() };
}

export function within<Result>({ context }: Read, scope: RubyScope, read: () => Result): Result {
  const outer = context.scope;
  context.scope = scope;
  const result = read();
  context.scope = outer;
  return result;
}

export function isLocal(name: string, scope: RubyScope | undefined): boolean {
  return scope !== undefined && (scope.locals.has(name) || isLocal(name, scope.around));
}

export function noteAssigned(name: string, scope: RubyScope): void {
  if (scope.locals.has(name)) return;
  if (name.startsWith("$") || isLocal(name, scope.around)) scope.outerNames.add(name);
  else scope.locals.add(name);
}
