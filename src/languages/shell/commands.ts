/** What simple commands print, and what the builtins do to variables. */

import { escapePattern } from "../../util/escape-pattern.js";
import type { Expression, Name, Span, Statement } from "../core/forms.js";
import { build, type SyntaxNode } from "../core/tree-sitter/index.js";
import { readAnt } from "./ant.js";
import { readArray } from "./arrays.js";
import { argumentsOf, type Stage } from "./chain.js";
import { type Command, editedInput, type Stream, streamValue } from "./command.js";
import { holdsCurlOptions, readCurl, readCurlArray } from "./curl.js";
import { readJq } from "./jq.js";
import type { ShellText } from "./text.js";
import { plainValueOf, valueOf } from "./values.js";
import { arrayIn, maySplit, type Script, unknownReading, type Words } from "./words.js";

const IDENTIFIER = /^[A-Za-z_]\w*$/;
/** Commands that run the rest of their words, after their own options and numbers. */
const LAUNCHERS = /^(command|exec|time|timeout|sudo|env|nohup)$/;
const LAUNCHER_ARGUMENT = /^(-|\d|\w+=)/;
/** Those that no script defines for itself. */
const PLAIN_COMMAND = /\/|^(:|true|set|shift|trap|test|cd|mkdir|rm|cp|mv|sleep)$/;

const READERS = new Map<string, (command: Command) => Stream | undefined>([
  ["curl", readCurl],
  ["ant", readAnt],
  ["jq", readJq],
  ["sed", editedInput],
  ["cat", passedOn],
  ["echo", ({ args }) => onlyWord(args, /^-n$/)],
  ["printf", printed],
]);

export class Commands {
  /** The assignments that `local` makes. */
  readonly locals = new Set<Statement>();
  /** The variables that hold what the script last assigned, until it runs code out of view. */
  readonly #assigned = new Set<string>();
  /** It has sourced a file, whose functions may assign any variable. */
  #hasUnseenFunctions = false;

  constructor(
    private readonly words: Words,
    private readonly script: Script,
  ) {}

  outputOf(stage: Stage, piped: Stream | undefined): Stream {
    const redirected = this.inputOf(stage);
    if (redirected && piped) this.#evaluate(piped);
    const command = this.#command(stage, redirected ?? piped);
    this.#passEnvironment(stage.node);
    const name = command.arrays ? "curl" : (command.name.text.split("/").at(-1) ?? "");
    const output = READERS.get(name)?.(command) ?? callOf(command, stage);
    if (command.input) this.#evaluate(command.input);
    return output;
  }

  inputOf({ redirects }: Stage): Stream | undefined {
    const inputs = redirects.flatMap((redirect): Stream[] => {
      if (redirect.type === "heredoc_redirect")
        return [this.words.heredoc(redirect) ?? unknownReading(redirect.source, redirect)];
      const text =
        redirect.named[0] &&
        this.words.text(redirect.child("destination") ?? redirect.named.at(-1)!);
      if (redirect.type === "herestring_redirect" && text) return [text];
      return redirect.find("<") ? [build.other(redirect)] : [];
    });
    return inputs.at(-1);
  }

  /** Reads an assignment, `export`, `local`, `declare`, `readonly` or `unset`. */
  declare(node: SyntaxNode): void {
    if (node.type === "variable_assignment") return void this.#assignment(node);
    const keyword = node.children[0]?.type ?? "";
    const options = node
      .filter("word")
      .map(({ text }) => text)
      .join("");
    const isLocal =
      /^(local|declare|typeset)$/.test(keyword) && !options.includes("g") && isInFunction(node);
    const isExported = keyword === "export" || options.includes("x");
    for (const child of node.named) {
      const name = child.child("name")?.text ?? child.text;
      let statement: Statement | undefined;
      // `-n`, `-i`, `-l` and `-u` make the value something other than what is written.
      if (child.type === "variable_assignment" && !/[nilu]/.test(options)) {
        statement = this.#assignment(child);
      } else {
        this.words.text(child);
        // Whatever is assigned to a reference goes to the variable that it names.
        if (options.includes("n")) this.#mayChangeAll(node);
        // `export $(cat .env)` may assign any name.
        if (child.text.includes("$") && child.type !== "variable_assignment")
          this.#mayChangeAll(node);
        const changes = isLocal || keyword === "unset" || child.type === "variable_assignment";
        if (changes && IDENTIFIER.test(name))
          statement = this.#assign(child, name, build.other(child));
      }
      if (statement && isLocal) this.locals.add(statement);
      if (isExported && IDENTIFIER.test(name)) this.#evaluate(build.name(child, name));
    }
  }

  /** Reads the command if it is one that assigns or jumps, and tells whether it was. */
  runBuiltin(stage: Stage, at: Span): boolean {
    const name = stage.node.child("name")?.text ?? "";
    const args = argumentsOf(stage);
    if (/^(exit|return|break|continue)$/.test(name)) {
      args.forEach((word) => this.words.text(word));
      this.script.add(
        build.jump(at, name === "break" || name === "continue" ? "loop" : "function"),
      );
    } else if (/^(source|\.|eval)$/.test(name)) {
      this.#evaluate(this.outputOf(stage, undefined));
      this.#mayChangeAll(at);
      this.#hasUnseenFunctions = true;
    } else if (
      /^(read|mapfile|readarray|getopts)$/.test(name) ||
      (name === "printf" && args[0]?.text === "-v")
    ) {
      this.#read(stage, args, at);
    } else if (this.#hasUnseenFunctions && !READERS.has(name) && !PLAIN_COMMAND.test(name)) {
      this.#evaluate(this.outputOf(stage, undefined));
      this.#mayChangeAll(at);
    } else return false;
    return true;
  }

  #mayChangeAll(at: Span): void {
    for (const known of this.#assigned) this.#mayChange(at, known);
    this.#assigned.clear();
  }

  /** `read -d '' NAME <<EOF` is a way to assign a heredoc; anything else read is unknown. */
  #read(stage: Stage, args: SyntaxNode[], at: Span): void {
    const input = this.inputOf(stage);
    const words = args.map((word) => this.words.text(word).text);
    const names = words
      .map((word) => word.replace(/\[.*\]$/, ""))
      .filter((word) => IDENTIFIER.test(word));
    const takesAll = words.some((word, index) => /^-r?d$/.test(word) && words[index + 1] === "");
    const value = input && streamValue(input, this.script.notes);
    if (value?.kind === "record" && takesAll && names[0] && !names[1]) {
      this.#assign(at, names[0], value);
      return;
    }
    if (value) this.#evaluate(value);
    for (const name of names) this.#assign(at, name, build.other(at));
  }

  #assignment(node: SyntaxNode): Statement {
    const [target = node, word] = [node.child("name"), node.child("value")];
    const name = target.child("name")?.text ?? target.text;
    const empty = build.literal({ start: node.end, end: node.end }, "");
    const before = node.find("+=") && build.name(target, name);
    if (word?.type === "array") return this.#assign(node, name, this.#array(word, name, before));
    const value = word ? this.words.value(word) : empty;
    if (before) return this.#assign(node, name, build.other(node, [before, value]));
    if (target.type !== "subscript") return this.#assign(node, name, value);
    const key = this.words.key(target, name, {
      start: target.start + name.length + 1,
      end: target.end - 1,
    });
    const statement = build.assignment(
      node,
      build.index(target, build.name(target, name), key),
      value,
    );
    this.#assigned.add(name);
    this.script.add(statement);
    return statement;
  }

  #array(node: SyntaxNode, name: string, before: Name | undefined): Expression {
    if (!holdsCurlOptions(node.source, name)) return readArray(node, name, before, this.words);
    const { args, arrays } = this.#curlWords(node.named.filter(({ text }) => text !== "curl"));
    if (before) arrays.unshift(before);
    const opening = this.words.text(node, { start: node.start, end: node.start + 1 });
    return readCurlArray({
      ...build.span(node),
      name: opening,
      args,
      arrays,
      notes: this.script.notes,
    });
  }

  #curlWords(words: SyntaxNode[]): { args: ShellText[]; arrays: Name[] } {
    const [args, arrays]: [ShellText[], Name[]] = [[], []];
    for (const word of words) {
      const array = curlArrayIn(word);
      if (array) arrays.push(build.name(word, array));
      else args.push(this.words.text(word));
    }
    return { args, arrays };
  }

  #assign(at: Span, name: string, value: Expression): Statement {
    const target = build.name(
      { start: at.start, end: Math.min(at.end, at.start + name.length) },
      name,
    );
    const statement = build.assignment(at, target, value);
    this.#assigned.add(name);
    this.script.add(statement);
    return statement;
  }

  #mayChange(at: Span, name: string): void {
    this.#assign(at, name, build.binary(at, "coalesce", build.other(at), build.name(at, name)));
  }

  /** `NAME=value command` sets the variable for a function that it runs, and not for its words. */
  #passEnvironment(command: SyntaxNode): void {
    for (const prefix of command.filter("variable_assignment")) {
      const word = prefix.child("value");
      if (word) this.#evaluate(this.words.value(word));
      const name = prefix.child("name")?.text ?? "";
      if (this.#assigned.has(name)) this.#mayChange(prefix, name);
    }
  }

  #evaluate(stream: Stream): void {
    const value = streamValue(stream, this.script.notes);
    this.script.add(build.evaluation(value, build.other(value, [value])));
  }

  #command(stage: Stage, input: Stream | undefined): Command {
    const { node } = stage;
    const first = node.child("name") ?? node;
    const end = Math.max(node.end, ...stage.redirects.map((redirect) => redirect.end));
    const common = { start: node.start, end, input, notes: this.script.notes };
    const words = [first, ...argumentsOf(stage)];
    const curl = words.findIndex((word) => word.text === "curl" || !!curlArrayIn(word));
    const runsCurl = curl === 0 || (LAUNCHERS.test(first.text) && curl > 0);
    if (runsCurl && words.some(curlArrayIn)) {
      const name = this.words.text(first, { start: first.start, end: first.start });
      const own = words.slice(curl).filter(({ text }) => text !== "curl");
      return { ...common, name, ...this.#curlWords(own) };
    }
    let name = this.words.text(first);
    const args = words.slice(1).map((word) => this.words.text(word));
    while (LAUNCHERS.test(name.text)) {
      const skipped = args.findIndex(({ text }) => !LAUNCHER_ARGUMENT.test(text));
      if (skipped < 0) break;
      name = args.splice(0, skipped + 1).at(-1) ?? name;
    }
    return { ...common, name, args };
  }
}

function curlArrayIn({ text, source }: SyntaxNode): string | undefined {
  const name = arrayIn(text);
  return name && holdsCurlOptions(source, name) ? name : undefined;
}

function isInFunction(node: SyntaxNode | undefined): boolean {
  return node !== undefined && (node.type === "function_definition" || isInFunction(node.parent));
}

function onlyWord(args: ShellText[], ignored: RegExp): ShellText | undefined {
  const [only, second] = args.filter(({ text }) => !ignored.test(text));
  return second ? undefined : only;
}

function passedOn(command: Command): Stream | undefined {
  const { input, args } = command;
  if (args.some(({ text }) => text !== "-")) return undefined;
  command.input = undefined;
  return input;
}

/** A format with `%s` in it is not yet the JSON that it looks like. */
function printed(command: Command): Stream {
  const [format, value, more] = command.args;
  if (value && !more && /^%s(\\n)?$/.test(format?.text ?? "")) return value;
  if (format && !value && !/[%\\]/.test(format.text)) return format;
  return build.other(command, command.args.map(plainValueOf));
}

/** Functions and variables do not share names, so a function's name ends in `()`. */
function callOf(command: Command, stage: Stage): Expression {
  const { name, args, notes } = command;
  const values = args.map((text) => valueOf(text, notes));
  const callee = build.name(name.host, `${name.text}()`);
  if (!callsOwnFunction(stage.node))
    return build.call(command, callee, [build.other(command, values)]);
  // A variable without quotes is taken for one word, though what follows it has no certain place.
  const words = argumentsOf(stage).map(({ text }) => text);
  const split = words.findIndex(maySplit);
  const placed =
    split < 0 ? words.length : split + Number(/^\$\{?\w+\}?$/.test(words[split] ?? ""));
  const rest = split < 0 ? [] : [build.spread(command, build.other(command, values.slice(placed)))];
  return build.call(command, callee, [...values.slice(0, placed), ...rest]);
}

function callsOwnFunction(command: SyntaxNode): boolean {
  const name = escapePattern(command.child("name")?.text ?? "");
  const definition = String.raw`^[ \t]*(function +${name}\s|(function +)?${name} *\(\))`;
  return !LAUNCHERS.test(name) && new RegExp(definition, "m").test(command.source);
}
