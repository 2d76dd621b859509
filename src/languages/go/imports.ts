/** Adds imports where goimports would put them. */

import { importsOf } from "../core/c-family/leftovers.js";
import type { Splice } from "../core/edits.js";
import type { Module } from "../core/language.js";
import { insertion } from "../core/printing/splices.js";
import { goModuleOf } from "./packages.js";

interface Line {
  path: string;
  start: number;
  /** Past its line break. */
  end: number;
  /** It is a declaration of its own, outside parentheses. */
  alone: boolean;
}

function linesOf(module: Module): Line[] {
  const { text } = module;
  return importsOf(module).flatMap(({ module: path, names }) =>
    names.map((name) => {
      const start = text.lastIndexOf("\n", name.start) + 1;
      const end = text.indexOf("\n", name.end) + 1 || text.length;
      return { path, start, end, alone: text.startsWith("import", start) };
    }),
  );
}

/** The runs of lines that no blank line parts, which gofmt sorts one by one. */
function groupsOf(lines: Line[], text: string): Line[][] {
  const groups: Line[][] = [];
  for (const line of lines) {
    const group = groups.at(-1);
    const between = text.slice(group?.at(-1)?.end, line.start);
    if (group && !/^\s*\n|^\)/m.test(between)) group.push(line);
    else groups.push([line]);
  }
  return groups;
}

export function importSplices(module: Module, paths: string[]): Splice[] {
  const lines = linesOf(module);
  const groups = groupsOf(lines, module.text);
  const own = goModuleOf(module.path)?.path;
  const isOwn = (path: string): boolean => `${path}/`.startsWith(`${own}/`);
  const isStandard = (path: string): boolean => !isOwn(path) && !/^[^/]*\./.test(path);
  const having = (test: (path: string) => boolean): Line[] | undefined =>
    groups.findLast((group) => group.some(({ path }) => test(path)));

  const missing = paths.filter((path) => !lines.some((line) => line.path === path)).sort();
  return missing.map((path) => {
    const group =
      (isOwn(path) ? having(isOwn) : undefined) ??
      having((other) => isStandard(other) === isStandard(path));
    const before = group ? group.findLast((line) => line.path < path) : lines.at(-1);
    const beside = before ?? group?.[0];
    if (!beside) {
      const clause = /^\uFEFF?package\s.*\r?\n/m.exec(module.text);
      return insertion(clause ? clause.index + clause[0].length : 0, `\nimport "${path}"\n`);
    }
    const line = beside.alone ? `import "${path}"\n` : `\t"${path}"\n`;
    return insertion(before?.end ?? beside.start, group ? line : `\n${line}`);
  });
}
