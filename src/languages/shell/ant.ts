/** Reads `ant messages create …` as the call `ant.messages.create({ … })`. */

import type { Expression, Member, RecordForm, Span } from "../core/forms.js";
import { build } from "../core/tree-sitter/index.js";
import { keyOf } from "../core/tree.js";
import { json } from "../json/index.js";
import { yaml } from "../yaml/index.js";
import { type Argument, type Command, parseArguments } from "./command.js";
import { withOrigin } from "./origin.js";
import { HOLE, ShellText } from "./text.js";
import { documentIn, formsOf, plainValueOf, type Notes } from "./values.js";

const RESOURCE = /^(beta:)?messages(:batches)?$/;
/** Each use of one of these flags is an item of the list whose key is its plural. */
const REPEATED = new Set(["beta", "message", "request", "tool", "stop_sequence", "mcp_server"]);

interface Flag extends Argument {
  path: string[];
}

export function readAnt(command: Command): Expression | undefined {
  const args = parseArguments(command, flagOf);
  const at = args.findIndex(({ flag, value }) => !flag && RESOURCE.test(value?.text ?? ""));
  const [resource, method] = [args[at]?.value, args[at + 1]?.value];
  if (!resource || !method) return undefined;

  const steps = [...resource.text.split(":"), method.text.replaceAll("-", "_")];
  const callee = steps.reduce<Expression>(
    (object, text) =>
      build.dot(build.between(command.name.host, method.host), object, { ...method.host, text }),
    build.name(command.name.host, "ant"),
  );
  const flags = args.flatMap((arg) =>
    arg.flag ? { ...arg, path: arg.flag.slice(2).replaceAll("-", "_").split(".") } : [],
  );
  return build.call(command, callee, [request(command, flags, args.at(-1) ?? method.host)]);
}

function flagOf(word: string, next: string | undefined): string | undefined {
  const flag = /^--[\w.-]+/.exec(word)?.[0];
  const isSwitch =
    flag === word && (next === undefined || next.startsWith("--") || RESOURCE.test(next));
  return isSwitch ? undefined : flag;
}

/** Flags override what comes on standard input. */
function request(command: Command, flags: Flag[], last: Span): RecordForm {
  const { input, notes } = command;
  command.input = undefined;
  const isDocument = input instanceof ShellText && input.text.trim() !== HOLE;
  const piped =
    input instanceof ShellText ? (isDocument ? dataIn(input, notes) : plainValueOf(input)) : input;
  const document = piped?.kind === "record" ? piped : undefined;
  const inherited = document?.members ?? (piped ? [build.spread(piped, piped)] : []);
  const own = membersOf(flags, 0, notes);

  // How a dotted flag merges into a record from elsewhere is the tool's own affair.
  const keys = new Set(inherited.map((member) => member.kind === "entry" && keyOf(member)));
  notes.errors.push(
    ...flags.filter(({ path }) => path.length > 1 && keys.has(path[0])).map(build.span),
  );

  const record = build.record(command, [...inherited, ...own]);
  return withOrigin(record, { kind: "flags", prefix: "--", last, input: document });
}

function membersOf(flags: Flag[], depth: number, notes: Notes): Member[] {
  const groups = new Map<string, Flag[]>();
  for (const flag of flags) {
    const key = flag.path[depth];
    if (key === undefined) notes.errors.push(build.span(flag));
    else groups.set(key, [...(groups.get(key) ?? []), flag]);
  }
  return [...groups].map(([key, options]) => {
    const [first, last] = [options[0]!, options.at(-1)!];
    const at = build.between(first, last);
    const isList = depth === 0 && REPEATED.has(key);
    let value: Expression;
    if (isList) {
      const items = options.map((option) => {
        const item = option.path.length > 1 ? build.other(option) : flagValue(option, notes);
        return withOrigin(build.wrapper(option, item), { kind: "options", options: [option] });
      });
      value = build.list(at, items);
    } else if (options.some(({ path }) => path.length > depth + 1)) {
      const prefix = `--${last.path
        .slice(0, depth + 1)
        .join(".")
        .replaceAll("_", "-")}.`;
      const record = build.record(at, membersOf(options, depth + 1, notes));
      value = withOrigin(record, { kind: "flags", prefix, last });
    } else value = flagValue(last, notes);
    const entry = build.entry(at, build.literal(first, isList ? `${key}s` : key), value);
    return withOrigin(entry, { kind: "options", options });
  });
}

function flagValue({ value, ...at }: Flag, notes: Notes): Expression {
  if (!value || value.text.startsWith("@")) return build.other(at);
  return /^\s*[{[]|^\s*\w+:\s.*\n/.test(value.text) ? dataIn(value, notes) : plainValueOf(value);
}

function dataIn(text: ShellText, notes: Notes): Expression {
  const asJson = /^\s*\{\s*"/.test(text.text) ? documentIn(text, json) : undefined;
  return formsOf(asJson?.module.errors.length === 0 ? asJson : documentIn(text, yaml), notes);
}
