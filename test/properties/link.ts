/** Spreads a program's declarations over files, and writes the imports between them. */

import type { Layout } from "./plan.js";
import type { Syntax } from "./syntax.js";

const nameOf = (declaration: string) =>
  /^(?:(?:const|function|class|def) )?(\w+)/.exec(declaration)![1];
const mention = (name: string) => new RegExp(`(?<![\\w"']|[^.]\\.)${name}\\b`, "g");

/** Each declaration uses only those before it. The last is `ask`, which goes in `main`. */
export function link(declarations: string[], layout: Layout, code: Syntax) {
  const groups: string[][] = [[]];
  declarations.forEach((declaration, at) => {
    groups.at(-1)!.push(declaration);
    if (layout.cuts[at] && at < declarations.length - 1) groups.push([]);
  });
  const modules = groups.map((parts, at) => ({
    name: at === groups.length - 1 ? "main" : `part_${"abcdefg"[at]}`,
    parts,
  }));
  const files: Record<string, string> = {};
  const shared = new Set(["ask"]);

  for (const module of modules.toReversed()) {
    const exported = (part: string) => (shared.has(nameOf(part)) ? code.exported(part) : part);
    const [last, ...others] = module.parts.map(exported).toReversed();
    let body = [code.bystander("first"), ...others.toReversed(), last, code.bystander("last")].join(
      "\n\n",
    );
    const imports = Object.entries(code.libraries)
      .filter(([name]) => mention(name).test(body))
      .map(([, statement]) => statement);
    for (const { name: from, parts } of modules.slice(0, modules.indexOf(module))) {
      const names = parts.map(nameOf).filter((name) => mention(name).test(body));
      if (names.length === 0) continue;
      for (const name of names) shared.add(name);
      if (layout.imports === "namespace") {
        imports.push(code.importModule(from));
        for (const name of names) body = body.replaceAll(mention(name), `${from}.${name}`);
      } else if (layout.imports === "index" && !names.some((name) => name.startsWith("_"))) {
        files[code.path(`${from}_api`)] = code.reexport(from);
        imports.push(code.importNames(names, `${from}_api`));
      } else imports.push(code.importNames(names, from));
    }
    files[code.path(module.name)] = [imports.join("\n"), body].filter(Boolean).join("\n\n");
  }

  const { bom, finalNewline, newline } = layout;
  const saved = (text: string) =>
    (bom ? "\uFEFF" : "") + (text + (finalNewline ? "\n" : "")).replaceAll("\n", newline);
  const sources = Object.entries(files).map(([path, text]) => [path, saved(text)]);
  return { ...code.manifest, ...Object.fromEntries(sources) };
}
