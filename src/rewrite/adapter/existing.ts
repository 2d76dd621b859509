/** Finds the adapter that an earlier run wrote, and adds to it. */

import { ADAPTER_END, ADAPTER_FORMAT, ADAPTER_START } from "../../dialects/adapter.js";
import type { Splice } from "../../languages/core/edits.js";
import type { Span } from "../../languages/core/forms.js";
import type { Project } from "../../project/project.js";
import { packageFilesMentioning } from "../../project/search.js";
import { inLineEndingsOf } from "../../util/lines.js";
import type { Obstacle } from "../obstacle.js";
import { type ChoiceOptions, type Choices, readChoices } from "./choices.js";
import type { AdapterOptions } from "./contract.js";
import { type Blueprint, checksumOf, generate } from "./generate.js";

/** Its span is whole lines, from its header to its closing comment or the end of the text. */
export interface Existing extends Span {
  path: string;
  /** All of the file. */
  text: string;
  choices: Choices;
  /** It shares its file with the project's code. */
  inline: boolean;
  /** It is as this format generates it, but for formatting. */
  pristine: boolean;
}

const HEADER = new RegExp(
  String.raw`^.*${ADAPTER_START}(\d+),[\s/#]*checksum[\s/#]*(\w+)[\s/#a-z]*\(([^)]*)\).*\r?\n`,
  "m",
);
const END = new RegExp(String.raw`^.*${ADAPTER_END}.*\r?\n?`, "m");

export function adapterIn(path: string, text: string): Existing | undefined {
  const header = text.includes(ADAPTER_START) ? HEADER.exec(text) : null;
  if (!header) return undefined;
  const [lines, format, checksum, choices = ""] = header;
  const bodyStart = header.index + lines.length;
  const closing = END.exec(text.slice(bodyStart));
  const bodyEnd = closing ? bodyStart + closing.index : text.length;
  return {
    path,
    text,
    start: header.index + Number(lines.startsWith("\uFEFF")),
    end: bodyEnd + (closing?.[0].length ?? 0),
    choices: readChoices(choices),
    inline: closing !== null,
    pristine:
      Number(format) === ADAPTER_FORMAT && checksumOf(text.slice(bodyStart, bodyEnd)) === checksum,
  };
}

/** The adapters that are modules of their own, in the package of the file `near`. */
export function findAdapters(project: Project, near: string, extensions: string[]): Existing[] {
  return packageFilesMentioning(project, ADAPTER_START, extensions, near)
    .flatMap((path) => adapterIn(path, project.readText(path) ?? "") ?? [])
    .filter((existing) => !existing.inline);
}

/** Its own choices with what new sends need, or nothing if it has that already. */
function widened(
  { choices }: Existing,
  parts: string[],
  options: ChoiceOptions,
): Choices | undefined {
  const all = [...new Set([...choices.parts, ...parts])].sort();
  const sparesDeprecated = choices.sparesDeprecated || options.sparesDeprecated;
  const suffices =
    all.length === choices.parts.length && sparesDeprecated === choices.sparesDeprecated;
  return suffices ? undefined : { ...choices, parts: all, sparesDeprecated };
}

export function obstaclesToExtending(
  existing: Existing,
  parts: string[],
  options: AdapterOptions,
): Obstacle[] {
  if (existing.pristine || !widened(existing, parts, options)) return [];
  const path = options.project.displayPath(existing.path);
  return [
    {
      code: "unwritable",
      message: `the adapter in ${path} lacks what this request needs, and has been edited`,
      help: "Restore the generated adapter, run again, and then repeat the edit.",
    },
  ];
}

/** The change to its text that gives it these parts, if it needs one. */
export function extension(
  existing: Existing,
  blueprint: Blueprint,
  parts: string[],
  options: ChoiceOptions,
): Splice | undefined {
  const choices = widened(existing, parts, options);
  if (!choices) return undefined;
  const text = generate({ ...blueprint, inline: existing.inline }, choices, options.policy);
  const fromHeader = text.slice(adapterIn(existing.path, text)?.start);
  return {
    start: existing.start,
    end: existing.end,
    text: inLineEndingsOf(existing.text, fromHeader),
  };
}
