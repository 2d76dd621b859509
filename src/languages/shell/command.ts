import type { Expression, Name, Span } from "../core/forms.js";
import { build } from "../core/tree-sitter/index.js";
import type { Option } from "./origin.js";
import { ShellText } from "./text.js";
import { valueOf, type Notes } from "./values.js";

/** What a command reads or prints: text that the script holds, or a value. */
export type Stream = ShellText | Expression;

export interface Command extends Span {
  name: ShellText;
  args: ShellText[];
  /** For `curl`: the arrays that hold more of its words. */
  arrays?: Name[];
  input?: Stream;
  notes: Notes;
}

export interface Argument extends Option {
  /** With its dashes. A positional argument has none. */
  flag?: string;
  value?: ShellText;
}

export function streamValue(stream: Stream, notes: Notes): Expression {
  return stream instanceof ShellText ? valueOf(stream, notes) : stream;
}

/** The output of a command that edits its input: the same record, with any key perhaps changed. */
export function editedInput(command: Command): Expression | undefined {
  if (!command.input) return undefined;
  const input = streamValue(command.input, command.notes);
  command.input = undefined;
  const end = { start: command.end, end: command.end };
  return build.record(command, [build.spread(input, input), build.spread(end, build.other(end))]);
}

/**
 * Pairs options with their values. `flagOf` gives the option that a word starts with, if it is one
 * that takes a value; the value is the rest of the word, or else the next word.
 */
export function parseArguments(
  { name, args }: Command,
  flagOf: (word: string, next: string | undefined) => string | undefined,
): Argument[] {
  const parsed: Argument[] = [];
  let previousEnd = name.host.end;
  for (let index = 0, word = args[0]; word; word = args[++index]) {
    const flag = flagOf(word.text, args[index + 1]?.text);
    let value: ShellText | undefined = word;
    if (flag === word.text) value = args[++index];
    else if (flag) value = word.from(flag.length + (flag.startsWith("--") ? 1 : 0));
    const { end } = (value ?? word).host;
    parsed.push({ start: word.host.start, end, previousEnd, flag, value });
    previousEnd = end;
  }
  return parsed;
}
