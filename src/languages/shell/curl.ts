/** Reads a `curl` command as the call `curl({ url, headers, body })`. */

import type { Entry, Expression, Member } from "../core/forms.js";
import { build } from "../core/tree-sitter/index.js";
import { keyOf } from "../core/tree.js";
import { type Argument, type Command, parseArguments, streamValue } from "./command.js";
import { withOrigin } from "./origin.js";
import type { ShellText } from "./text.js";
import { plainValueOf, valueOf } from "./values.js";

/** A short option may come last in a cluster of switches, as in `-sSd`. */
const TAKES_VALUE =
  /^-[sSLNfikvg46#]*[AbcdDeFHKmoTuwxX]|^--(data(-raw|-binary|-ascii)?|json|header|url|request|output|user|max-time|connect-timeout|retry(-delay|-max-time)?|write-out|dump-header|proxy|aws-sigv4|cacert)(?==|$)/;
const BODY = /^(-[^-]*d|--data.*|--json)$/;
const HEADER = /^(-[^-]*H|--header)$/;
const HEADER_NAME = /^([\w-]+):[ \t]*/;

export function readCurl(command: Command): Expression {
  const members = optionsIn(command);
  // A send is known by the keys that are written in its call.
  for (const key of ["url", "headers", "body"]) {
    const [last, ...earlier] = keyIn(command, key).toReversed();
    if (!last || members.some((member) => keyOf(member) === key)) continue;
    const value = earlier.reduce((later, one) => build.binary(one, "coalesce", later, one), last);
    members.push(entryFor(key, value));
  }
  return build.call(command, build.name(command.name.host, "curl"), [
    build.record(command, members),
  ]);
}

/** Whether the script gives `curl` the array's items as its words, or runs them as a `curl` command. */
export function holdsCurlOptions(source: string, name: string): boolean {
  const given = String.raw`\bcurl\s(?:[^\n|;]|\\\r?\n)*\$\{${name}\[@\]\}`;
  return new RegExp(String.raw`${given}|\b${name}=\(\s*curl\s`).test(source);
}

/** An array of `curl`'s words is the record that they make. */
export function readCurlArray(command: Command): Expression {
  const others = (command.arrays ?? []).map((array) => build.spread(array, array));
  return build.record(command, [...others, ...optionsIn(command)]);
}

const keyIn = ({ arrays = [] }: Command, text: string): Expression[] =>
  arrays.map((array) => build.dot(array, { ...array }, { ...array, text }));

const entryFor = (key: string, value: Expression): Entry =>
  build.entry(value, build.literal(value, key), value);

function optionsIn(command: Command): Entry[] {
  const args = parseArguments(command, (word) => TAKES_VALUE.exec(word)?.[0]);
  const valuesOf = (flags: RegExp) => args.filter(({ flag }) => flag && flags.test(flag));
  const members: Entry[] = [];
  const add = (key: string, value: Expression) => members.push(entryFor(key, value));

  const url = urlIn(args);
  if (url) add("url", plainValueOf(url));
  const headers = valuesOf(HEADER).flatMap((arg) => (arg.value ? header(arg, arg.value) : []));
  const [first, last] = [headers[0], headers.at(-1)];
  const earlier = keyIn(command, "headers").map((more) => build.spread(more, more));
  if (first && last)
    add("headers", build.record(build.between(first, last), [...earlier, ...headers]));
  const bodies = valuesOf(BODY).flatMap(({ value }) => (value ? body(value, command) : []));
  // Several bodies are joined with `&`, which makes a form and not JSON.
  if (bodies[0]) add("body", bodies[1] ? build.other(command, bodies) : bodies[0]);
  return members;
}

function urlIn(args: Argument[]): ShellText | undefined {
  const candidates = args.flatMap(({ flag, value }) =>
    value && !value.text.startsWith("-") && (!flag || flag === "--url") ? [value] : [],
  );
  return candidates.find(({ text }) => text.includes("/")) ?? candidates[0];
}

function header(option: Argument, text: ShellText): Member {
  const [prefix, name] = HEADER_NAME.exec(text.text) ?? [];
  if (!prefix) return build.spread(option, build.other(option, [plainValueOf(text)]));
  const key = build.literal(text.toHost({ start: 0, end: prefix.indexOf(":") }), name);
  const entry = build.entry(option, key, plainValueOf(text.from(prefix.length)));
  return withOrigin(entry, { kind: "options", options: [option] });
}

function body(text: ShellText, command: Command): Expression {
  const { input, notes } = command;
  if (input && /^@(-|\/dev\/stdin)$/.test(text.text)) {
    command.input = undefined;
    return streamValue(input, notes);
  }
  return text.text.startsWith("@") ? build.other(text.host) : valueOf(text, notes);
}
