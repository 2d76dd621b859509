/**
 * Fills in a template: a source file that is valid as it stands, with directives in line comments
 * (`//` or `#`), each on a line of its own.
 *
 *     template:if a b    Keeps the lines up to `template:else` or `template:end` if any of the
 *                        flags is on. `!a` is on when `a` is not. They nest.
 *     template:set a b   Puts these values in place of the next line's first numbers, quoted
 *                        strings or patterns that are tested. `_` leaves one as it is.
 *     template:each a    Repeats the next line for each row of the table, in the same way.
 *     template:line code Writes code that could not stand beside the rest of the template.
 *     template:note text Is for the template's reader, and is left out.
 */

export type Value = string | number | RegExp;

interface Filling {
  flags: ReadonlySet<string>;
  values: Record<string, Value>;
  tables: Record<string, Value[][]>;
}

const DIRECTIVE = /^(\s*)(?:\/\/|#) template:(if|else|end|set|each|line|note)\b ?(.*)$/;
const LITERAL = /"[^"]*"|'[^']*'|\/\S+\/(?=\.test)|(?<![\w.])\d+\b/g;

export function fill(template: string, { flags, values, tables }: Filling): string {
  const isOn = (flag: string): boolean =>
    flag.startsWith("!") ? !flags.has(flag.slice(1)) : flags.has(flag);
  const kept: boolean[] = [];
  const lines: string[] = [];
  let rows: (Value | undefined)[][] | undefined;

  for (const line of template.split(/\r?\n/)) {
    const [, indentation = "", directive, rest = ""] = DIRECTIVE.exec(line) ?? [];
    const names = rest.split(" ");
    if (directive === "if") kept.push(names.some(isOn));
    else if (directive === "else") kept.push(!kept.pop());
    else if (directive === "end") kept.pop();
    else if (kept.includes(false) || directive === "note") continue;
    else if (directive === "each") rows = [...lookUp(tables, rest)];
    else if (directive === "set") {
      rows = [names.map((name) => (name === "_" ? undefined : lookUp(values, name)))];
    } else {
      const code = directive === "line" ? indentation + rest : line;
      lines.push(...(rows?.map((row) => withLiterals(code, row)) ?? [code]));
      rows = undefined;
    }
  }
  if (kept.length > 0) throw new Error("A template:if has no template:end");
  return lines.join("\n");
}

function lookUp<Found>(known: Record<string, Found>, name: string): Found {
  const found = known[name];
  if (found === undefined) throw new Error(`The template asks for "${name}", which is not given`);
  return found;
}

function withLiterals(line: string, row: (Value | undefined)[]): string {
  let index = 0;
  return line.replace(LITERAL, (sample) => {
    const value = row[index++] ?? sample;
    if (typeof value !== "string" || value === sample) return String(value);
    const quote = sample.startsWith("'") ? "'" : '"';
    return quote + value.replaceAll("\\", "\\\\").replaceAll(quote, `\\${quote}`) + quote;
  });
}
