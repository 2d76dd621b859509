import type { Span } from "../forms.js";

/** A tree-sitter node, copied out of WebAssembly. Comments are not among its children. */
export class SyntaxNode implements Span {
  /** Named nodes and tokens alike. */
  readonly children: SyntaxNode[] = [];

  constructor(
    /** The grammar's name for it; a token's is its text. */
    readonly type: string,
    readonly isNamed: boolean,
    /** The field of its parent that it fills. */
    readonly field: string | undefined,
    readonly start: number,
    readonly end: number,
    readonly parent: SyntaxNode | undefined,
    /** The whole text that was parsed. */
    readonly source: string,
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  /** The children that are not tokens. */
  get named(): SyntaxNode[] {
    return this.children.filter((child) => child.isNamed);
  }

  child(field: string): SyntaxNode | undefined {
    return this.children.find((child) => child.field === field);
  }

  all(field: string): SyntaxNode[] {
    return this.children.filter((child) => child.field === field);
  }

  /** The first child, named or a token, of one of the types. */
  find(...types: string[]): SyntaxNode | undefined {
    return this.children.find((child) => types.includes(child.type));
  }

  filter(...types: string[]): SyntaxNode[] {
    return this.children.filter((child) => types.includes(child.type));
  }
}
