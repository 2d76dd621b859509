/**
 * The neutral forms that every language reads its syntax into. They form a strict tree: no node
 * appears twice, and no name that the source reads is left out, since the scanner takes a name
 * that it cannot see to be unused. A node that a reader invents takes the span it stands for.
 */

/** UTF-16 offsets into the module's text. */
export interface Span {
  start: number;
  end: number;
}

interface Form extends Span {
  /** Set by `link`, not by readers. */
  parent?: Node;
  /** The body of its module, for a node that has a parent. */
  top?: Node;
  /** For the body of a module: itself and all below it, parents first. */
  nodes?: Node[];
  /** For a value that patterns take apart into names which are given unknown values. */
  takes?: Taken[];
}

/** A part of a pattern: a name, or all that stands at one position of a list. */
export interface Taken extends Span {
  /** The keys from the whole value to this part. */
  path: string[];
}

/** A symbol or a plain YAML scalar is a string; `None`, `nil` and `null` are `null`. */
export type Constant = string | number | boolean | null | undefined;

export interface Literal extends Form {
  kind: "literal";
  value: Constant;
}

/** An interpolated string. */
export interface Template extends Form {
  kind: "template";
  parts: Expression[];
}

export interface Pattern extends Form {
  kind: "pattern";
  source: string;
  flags: string;
}

export interface Name extends Form {
  kind: "name";
  name: string;
}

/** `this`, `$this`, `self::`, or a Python method's first parameter. Ruby's `@x` is `self.@x`. */
export interface Self extends Form {
  kind: "self";
}

/** `a.b`, `a["b"]`, `a->b`, `A::B`. With a dot, the key is a string literal. */
export interface Access extends Form {
  kind: "access";
  object: Expression;
  key: Expression;
  notation: "dot" | "index";
}

/** An object, dict, hash, map, struct, keyword arguments, or a chain of builder calls. */
export interface RecordForm extends Form {
  kind: "record";
  members: Member[];
  notation: "literal" | "arguments" | "builder";
  /** The class or struct that it builds, as written: `anthropic.MessageNewParams`. */
  typeName?: string;
}

export type Member = Entry | Spread;

/** Its span runs from the key to the value's end, without the separator. */
export interface Entry extends Form {
  kind: "entry";
  /** A string literal unless the key is computed. */
  key: Expression;
  value: Expression;
  /** `{ model }`: the value cannot be replaced without writing the key. */
  shorthand?: boolean;
}

export interface Spread extends Form {
  kind: "spread";
  value: Expression;
}

/** An array, list, tuple or set. */
export interface List extends Form {
  kind: "list";
  items: (Expression | Spread)[];
}

/** A call or `new`. Keyword arguments are one last record, with the notation `arguments`. */
export interface Call extends Form {
  kind: "call";
  callee: Expression;
  args: (Expression | Spread)[];
  /** Explicit type arguments. */
  types?: TypeForm[];
}

export interface Conditional extends Form {
  kind: "conditional";
  test: Expression;
  whenTrue: Expression;
  whenFalse: Expression;
}

/** `in` is membership in a list, a string or a record's keys; `not in` is `not` around it. */
export type Operator =
  | ("and" | "or" | "coalesce")
  | ("==" | "!=" | "<" | "<=" | ">" | ">=" | "in" | "matches")
  | ("+" | "-" | "*" | "/" | "//" | "**" | "<<" | "|");

export interface Binary extends Form {
  kind: "binary";
  operator: Operator;
  left: Expression;
  right: Expression;
}

export interface Not extends Form {
  kind: "not";
  value: Expression;
}

/** Syntax that passes a value through: parentheses, `await`, `x!`, `&x`, `int64(x)`, a cast. */
export interface Wrapper extends Form {
  kind: "wrapper";
  value: Expression;
  /** `cast` asserts the type, `check` (`satisfies`) proves it, `const` is `as const`. */
  role?: "cast" | "check" | "const" | "await";
  type?: TypeForm;
  /** Names this value for the rest of the module, as a YAML anchor does. */
  label?: string;
}

/** Any function, method or lambda. An expression body is a block with one `implicit` return. */
export interface FunctionForm extends Form {
  kind: "function";
  /** Without the receiver (`self`). */
  parameters: Parameter[];
  body: Block;
  returnType?: TypeForm;
  /** The other types in its signature, such as the bounds of type parameters. */
  types?: TypeForm[];
  /** Decorators and annotations, which may call it in ways that are not in view. */
  decorators?: Expression[];
  /** Reading the method's name calls it: a getter, or a Python `@property`. */
  getter?: boolean;
  /** The name of the type whose method it is, where it is declared apart from that type. */
  receiver?: string;
  /** Names that it assigns without declaring them: `global`, `nonlocal`, a closure's captures. */
  outerNames?: string[];
}

export interface ClassForm extends Form {
  kind: "class";
  /** Base classes and decorators. */
  heritage: Expression[];
  /** Fields and methods are declarations; the constructor is the one named `constructor`. */
  members: Statement[];
  /** It goes on in other files. */
  partial?: boolean;
  /** For a Java or C# record: the fields that take its arguments, in order. */
  components?: string[];
}

/** Syntax with no neutral meaning. Its children keep the names inside it visible. */
export interface Other extends Form {
  kind: "other";
  children: Node[];
  /** What it comes to. It is no part of the tree, though it may hold nodes that are. */
  means?: Expression;
  /** A record below it whose entries it holds, less those that a test of their values drops. */
  keeps?: Expression;
}

export type Expression =
  | Literal
  | Template
  | Pattern
  | Name
  | Self
  | Access
  | RecordForm
  | List
  | Call
  | Conditional
  | Binary
  | Not
  | Wrapper
  | FunctionForm
  | ClassForm
  | Other;

/** A name that a declaration, a parameter or a loop introduces. */
export interface Variable extends Form {
  kind: "variable";
  name: string;
  /** Destructuring: the keys from the whole value to this name; `[]` with `without` is a rest. */
  path?: string[];
  without?: string[];
  /** The default inside a destructuring pattern. */
  fallback?: Expression;
}

export interface Parameter extends Form {
  kind: "parameter";
  variables: Variable[];
  fallback?: Expression;
  type?: TypeForm;
  /** It may be left out though it has no default: `x?: T`. */
  optional?: boolean;
  /** `...args` and `*args`, or `**kwargs`. */
  collects?: "positional" | "named";
}

/**
 * A variable, constant, function, class, enum (a record) or field. Its span is the whole
 * statement. A statement with several declarators gives one each, marked `partial`.
 */
export interface Declaration extends Form {
  kind: "declaration";
  variables: Variable[];
  value?: Expression;
  type?: TypeForm;
  /** Cannot be assigned again: `const`, `final`, `readonly`. */
  constant?: boolean;
  /** Other files may use it: exported, public, or in Python not starting with an underscore. */
  exported?: boolean;
  /** Belongs to the whole function, not the block: `var`, and Python's `def` and `class`. */
  hoisted?: boolean;
  partial?: boolean;
}

/** With an operator it is `+=`, `|=`, `??=` and so on. `builder.key(value);` is a `setter`. */
export interface Assignment extends Form {
  kind: "assignment";
  target: Expression;
  value: Expression;
  operator?: Operator;
  type?: TypeForm;
  setter?: boolean;
  /** One of several that share a statement, as in `a, b = 1, 2`. It cannot be removed alone. */
  partial?: boolean;
}

export interface Deletion extends Form {
  kind: "deletion";
  target: Expression;
}

export interface Evaluation extends Form {
  kind: "evaluation";
  value: Expression;
}

/** Also `unless`, a modifier `if`, and `switch` or `match` as a chain with invented tests. */
export interface If extends Form {
  kind: "if";
  test: Expression;
  whenTrue: Block;
  whenFalse?: Block;
}

/** `variables` take each item of `over`. Other loops put their header's code in `header`. */
export interface Loop extends Form {
  kind: "loop";
  variables: Variable[];
  over?: Expression;
  header: Node[];
  body: Block;
}

/** Blocks that may each run in part or not at all: `try` with its handlers. */
export interface Attempt extends Form {
  kind: "attempt";
  body: Block;
  handlers: Block[];
  always?: Block;
}

export interface Return extends Form {
  kind: "return";
  value?: Expression;
  /** The value of an expression body or of a Ruby method's last statement. */
  implicit?: boolean;
  /** Go's results after the first. Those that are in the tree are in the statement before. */
  others?: Expression[];
}

/** `throw` leaves the function; `break` and `continue` leave the loop. */
export interface Jump extends Form {
  kind: "jump";
  leaves: "function" | "loop";
  value?: Expression;
}

/** One imported name. Its span is that name's specifier; its parent is an `Imports`. */
export interface Import extends Form {
  kind: "import";
  /** `default`, a member's name, or `*` for the whole module. */
  imported: string;
  /** Absent when every member comes in under its own name: `from m import *`, `export *`. */
  local?: string;
}

/** `import`, `require`, `use`, `using`, and with `reexport`, `export … from`. */
export interface Imports extends Form {
  kind: "imports";
  module: string;
  names: Import[];
  reexport?: boolean;
}

/** `export { a as b }`, `export default x`, `exports.b = x`. `module.exports = x` has name `*`. */
export interface Export extends Form {
  kind: "export";
  name: string;
  value: Expression;
}

export interface TypeDeclaration extends Form {
  kind: "type-declaration";
  name: string;
  type: TypeForm;
}

/** Statements that run in order. A lone statement under an `if` is a block too, marked `bare`. */
export interface Block extends Form {
  kind: "block";
  statements: Statement[];
  bare?: boolean;
}

export type Statement =
  | Declaration
  | Assignment
  | Deletion
  | Evaluation
  | If
  | Loop
  | Attempt
  | Return
  | Jump
  | Imports
  | Export
  | TypeDeclaration
  | Block;

/** A declared type. `open` admits any key: `any`, `unknown`, `dict`, an index signature. */
export type TypeForm = Form & { kind: "type" } & (
    | { shape: "literal"; value: Constant }
    /** `name` as written, dots included. `string` and `number` are references too. */
    | { shape: "reference"; name: string; args: TypeForm[] }
    | { shape: "union" | "intersection"; args: TypeForm[] }
    | { shape: "record"; fields: TypeField[] }
    /** `T["key"]`: `args` are the object and the key. `typeof x` is a `query` of `x`. */
    | { shape: "indexed"; args: TypeForm[] }
    | { shape: "query"; value: Expression }
    /** `args` hold the types inside it; for a map, the last is the type of its values. */
    | { shape: "open" | "other"; args: TypeForm[] }
  );

export interface TypeField {
  name: string;
  type: TypeForm;
  optional?: boolean;
}

export type Node = Expression | Statement | Member | Variable | Parameter | Import | TypeForm;

/** What a reader makes of a text. */
export interface Syntax {
  body: Block;
  /** Comments and docstrings. */
  comments: Span[];
  /** The stretches that did not parse, each as narrow as the parser can tell. */
  errors: Span[];
}
