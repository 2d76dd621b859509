/** How JavaScript and Python spell the parts of a generated program. */

import type { Layout } from "./plan.js";

/** A key with its value, or a spread. */
export type Member = [key: string, value: string] | string;

export type Method = [name: string, parameters: string, body: string[]];

const lines = (statements: string[]) => statements.join("\n");

function shared({ indent, quote, oneLine, comments, terse }: Layout, comment: string) {
  let notes = 0;
  const note = () => `${comment} note ${++notes}: é, {x}`;
  const indented = (text: string) => text.replace(/^(?=.)/gm, indent);
  function list(open: string, items: string[], close: string, padding = "") {
    if (items.length === 0) return open + close;
    if (oneLine || (items.length < 3 && !items.join().includes("\n")))
      return open + padding + items.join(", ") + padding + close;
    const rows = items.map((item, at) => {
      const row = terse && at === items.length - 1 ? item : `${item},`;
      if (!comments || at % 3 === 1) return row;
      return at % 3 === 0 ? `${row} ${note()}` : `${note()}\n${row}`;
    });
    return lines([open, indented(lines(rows)), close]);
  }
  return {
    indented,
    list,
    text: (value: string) => quote + value + quote,
    array: (items: string[]) => `[${items.join(", ")}]`,
    remark: () => (comments ? [note()] : []),
  };
}

export function javascript(layout: Layout) {
  const base = shared(layout, "//");
  const { indented, list, text } = base;
  const end = layout.terse ? "" : ";";
  const block = (body: string[]) => lines(["{", indented(lines(body)), "}"]);
  const member = (one: Member) =>
    typeof one === "string" ? `...${one}` : one[0] === one[1] ? one[0] : one.join(": ");
  const object = (members: Member[]) => list("{", members.map(member), "}", " ");
  const argument = (members: Member[]) =>
    members.length === 1 && typeof members[0] === "string" ? members[0] : object(members);
  const isBare = (body: string[]) =>
    layout.terse && body.length === 1 && !/\n|^(const|let|\/\/)/.test(body[0]);
  return {
    ...base,
    path: (name: string) =>
      `${layout.isPackage ? "src/" : ""}${name}.${layout.typed ? "ts" : "js"}`,
    manifest: (layout.isPackage ? { "package.json": '{ "type": "module" }\n' } : {}) as Record<
      string,
      string
    >,
    libraries: {
      Anthropic: `import Anthropic from ${text("@anthropic-ai/sdk")}${end}`,
      readFileSync: `import { readFileSync } from ${text("node:fs")}${end}`,
    } as Record<string, string>,
    importNames: (names: string[], from: string) =>
      `import { ${names.join(", ")} } from ${text(`./${from}.js`)}${end}`,
    importModule: (from: string) => `import * as ${from} from ${text(`./${from}.js`)}${end}`,
    reexport: (from: string) => `export * from ${text(`./${from}.js`)}${end}`,
    exported: (declaration: string) => `export ${declaration}`,
    client: `const client = new Anthropic()${end}`,
    bystander: (name: string) => `const  ${name}  =  [ 'é😀',"budget" ] ; // bystander  `,
    nothing: "undefined",
    omitted: "undefined",
    self: "this",
    object,
    at: (target: string, key: string) => `${target}.${key}`,
    get: (target: string, key: string) => `${target}.${key}`,
    ternary: (test: string, yes: string, no: string) => `${test} ? ${yes} : ${no}`,
    spreadIf: (test: string, value: string) => `(${test} && ${value})`,
    not: (test: string) => (/^\w+$/.test(test) ? `!${test}` : `!(${test})`),
    and: (left: string, right: string) => `${left} && ${right}`,
    or: (left: string, right: string) => `${left} || ${right}`,
    contains: (whole: string, part: string) => `${whole}.includes(${text(part)})`,
    min: (left: string, right: string) => `Math.min(${left}, ${right})`,
    environment: (fallback: string) => `process.env.MODEL || ${fallback}`,
    statement: (code: string) => code + end,
    constant: (name: string, value: string) => `const ${name} = ${value}${end}`,
    variable: (name: string, value: string) => `let ${name} = ${value}${end}`,
    assign: (target: string, value: string) => `${target} = ${value}${end}`,
    setDefault: (target: string, key: string, value: string) =>
      `${target}.${key} ??= ${value}${end}`,
    remove: (target: string, key: string) => `delete ${target}.${key}${end}`,
    append: (target: string, value: string) => `${target}.push(${value})${end}`,
    merge: (target: string, members: Member[]) =>
      `Object.assign(${target}, ${object(members)})${end}`,
    return: (value = "") => `return ${value}`.trim() + end,
    if: (test: string, yes: string[], no: string[] = []) =>
      no.length > 0
        ? `if (${test}) ${block(yes)} else ${no.length === 1 && no[0].startsWith("if ") ? no[0] : block(no)}`
        : `if (${test}) ${isBare(yes) ? yes[0] : block(yes)}`,
    each: (name: string, items: string, body: string[]) =>
      `for (const ${name} of ${items}) ${block(body)}`,
    try: (body: string[], rescue: string[]) => `try ${block(body)} catch ${block(rescue)}`,
    function: (name: string, parameters: string, body: string[]) =>
      layout.terse
        ? `const ${name} = (${parameters}) => ${block(body)}`
        : `function ${name}(${parameters}) ${block(body)}`,
    class: (name: string, methods: Method[], parent?: string) =>
      `class ${name}${parent ? ` extends ${parent}` : ""} ${block(methods.map(([method, parameters, body]) => `${method}(${parameters}) ${block(body)}`))}`,
    super: "super",
    new: (name: string) => `new ${name}`,
    call: (callee: string, members: Member[]) => `${callee}(${argument(members)})`,
    value: argument,
    /** The parameters of a function that `call` calls. */
    keywords: (name: string, rest: string) => `{ ${name}, ...${rest} }`,
    handOn: (retrier: string, method: string, members: Member[]) =>
      `${retrier}(() => ${method}(${argument(members)}))`,
    handedOn: { parameters: "action", call: "action()" },
    eachEntry: (source: string, body: string[]) =>
      `for (const [key, value] of Object.entries(${source})) ${block(body)}`,
    hasKey: (target: string, key: string) => `${key} in ${target}`,
    isListed: (value: string, items: string) => `${items}.includes(${value})`,
    matches: (value: string, pattern: string) => `/${pattern}/.test(${value})`,
    equals: (left: string, right: string) => `${left} === ${right}`,
    load: (path: string) => `JSON.parse(readFileSync(${text(path)}, ${text("utf8")}))`,
    clone: (value: string) => `JSON.parse(JSON.stringify(${value}))`,
    post: (url: string, body: string) =>
      `fetch(${url}, ${object([
        ["method", text("POST")],
        ["body", `JSON.stringify(${body})`],
      ])}).json()`,
    pair: (first: string, second: string, value: string) =>
      `const [${first}, ${second}] = ${value}${end}`,
    afterFirst: (items: string) => `${items}.slice(1)`,
    item: (items: string, at: number) => (at < 0 ? `${items}.at(${at})` : `${items}[${at}]`),
  };
}

export type Syntax = ReturnType<typeof javascript>;

export function python(layout: Layout): Syntax {
  const base = shared(layout, "#");
  const { indented, list, text } = base;
  const block = (head: string, body: string[]) => `${head}:\n${indented(lines(body))}`;
  const keywords = (members: Member[]) =>
    members.map((one) => (typeof one === "string" ? `**${one}` : one.join("=")));
  const pair = (one: Member) =>
    typeof one === "string" ? `**${one}` : `${text(one[0])}: ${one[1]}`;
  const isPlain = (members: Member[]) =>
    members.every((one) => typeof one !== "string") &&
    new Set(members.map(([key]) => key)).size === members.length;
  const object = (members: Member[]) =>
    layout.typed && members.length > 0 && isPlain(members)
      ? list("dict(", keywords(members), ")")
      : list("{", members.map(pair), "}");
  // A keyword given twice is an error, where a key of a dictionary just wins.
  const mayRepeat = (members: Member[]) => {
    const keys = members.filter((one) => typeof one !== "string").map(([key]) => key);
    return (
      new Set(keys).size < keys.length || (layout.terse && members.length > 1 && !isPlain(members))
    );
  };
  const prefix = layout.isPackage ? (layout.terse ? "." : "app.") : "";
  const callArguments = (members: Member[]) =>
    keywords(mayRepeat(members) ? [object(members)] : members);
  const assign = (target: string, value: string) => `${target} = ${value}`;
  const otherwise = (no: string[]) =>
    no.length === 1 && no[0].startsWith("if ") ? `el${no[0]}` : block("else", no);
  return {
    ...base,
    path: (name) => `${layout.isPackage ? "app/" : ""}${name}.py`,
    manifest: layout.isPackage ? { "app/__init__.py": "", "requirements.txt": "anthropic\n" } : {},
    libraries: Object.fromEntries(
      ["json", "os", "re", "anthropic", "requests"].map((name) => [name, `import ${name}`]),
    ),
    importNames: (names, from) => `from ${prefix}${from} import ${names.join(", ")}`,
    importModule: (from) =>
      layout.isPackage ? `from ${layout.terse ? "." : "app"} import ${from}` : `import ${from}`,
    reexport: (from) => `from ${prefix}${from} import *`,
    exported: (declaration) => declaration,
    client: "client = anthropic.Anthropic()",
    bystander: (name) => `${name}  =  [ 'é😀',"budget" ]   # bystander  `,
    nothing: "None",
    omitted: "anthropic.NOT_GIVEN",
    self: "self",
    object,
    at: (target, key) => `${target}[${text(key)}]`,
    get: (target, key) => `${target}.get(${text(key)})`,
    ternary: (test, yes, no) => `${yes} if ${test} else ${no}`,
    spreadIf: (test, value) => `(${value} if ${test} else {})`,
    not: (test) => (/^\w+$/.test(test) ? `not ${test}` : `not (${test})`),
    and: (left, right) => `${left} and ${right}`,
    or: (left, right) => `${left} or ${right}`,
    contains: (whole, part) => `${text(part)} in ${whole}`,
    min: (left, right) => `min(${left}, ${right})`,
    environment: (fallback) => `os.environ.get(${text("MODEL")}, ${fallback})`,
    statement: (code) => code,
    constant: assign,
    variable: assign,
    assign,
    setDefault: (target, key, value) => `${target}.setdefault(${text(key)}, ${value})`,
    remove: (target, key) => `${target}.pop(${text(key)}, None)`,
    append: (target, value) => `${target}.append(${value})`,
    merge: (target, members) =>
      layout.terse && isPlain(members)
        ? list(`${target}.update(`, keywords(members), ")")
        : layout.oneLine
          ? `${target}.update(${object(members)})`
          : list(`${target}.update(`, [object(members)], ")"),
    return: (value = "") => `return ${value}`.trim(),
    if: (test, yes, no = []) =>
      lines([block(`if ${test}`, yes), ...(no.length > 0 ? [otherwise(no)] : [])]),
    each: (name, items, body) => block(`for ${name} in ${items}`, body),
    try: (body, rescue) => lines([block("try", body), block("except anthropic.APIError", rescue)]),
    function: (name, parameters, body) => block(`def ${name}(${parameters})`, body),
    class: (name, methods, parent) =>
      block(
        `class ${name}${parent ? `(${parent})` : ""}`,
        methods.map(([method, parameters, body]) => {
          const all = parameters ? `self, ${parameters}` : "self";
          return block(`def ${method === "constructor" ? "__init__" : method}(${all})`, body);
        }),
      ),
    super: "super()",
    new: (name) => name,
    call: (callee, members) => list(`${callee}(`, callArguments(members), ")"),
    value: (members) =>
      members.length === 1 && typeof members[0] === "string" ? members[0] : object(members),
    keywords: (name, rest) => `${name}, **${rest}`,
    handOn: (retrier, method, members) =>
      list(`${retrier}(`, [method, ...callArguments(members)], ")"),
    handedOn: { parameters: "action, **options", call: "action(**options)" },
    eachEntry: (source, body) => block(`for key, value in ${source}.items()`, body),
    hasKey: (target, key) => `${key} in ${target}`,
    isListed: (value, items) => `${value} in ${items}`,
    matches: (value, pattern) => `re.search(r${text(pattern)}, ${value})`,
    equals: (left, right) => `${left} == ${right}`,
    load: (path) => `json.load(open(${text(path)}))`,
    clone: (value) => `json.loads(json.dumps(${value}))`,
    post: (url, body) => `requests.post(${url}, json=${body}).json()`,
    pair: (first, second, value) => `${first}, ${second} = ${value}`,
    afterFirst: (items) => `${items}[1:]`,
    item: (items, at) => `${items}[${at}]`,
  };
}
