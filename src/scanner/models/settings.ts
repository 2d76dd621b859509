/** The ids that environment examples, Dockerfiles, compose files and config files give to a name. */

import { basename, extname } from "node:path";
import type { Source } from "../../analysis/backward/trace.js";
import { dottedName, plainArguments } from "../../analysis/idioms.js";
import { homeOf, moduleOf } from "../../analysis/names/program.js";
import { keyOf, literalValue } from "../../languages/core/tree.js";
import { linesOf } from "../../languages/core/margins.js";
import { plainLineEnds } from "../../languages/core/line-ends.js";
import { contains } from "../../project/paths.js";
import { escapePattern } from "../../util/escape-pattern.js";
import { memo, memoByText } from "../../util/memo.js";
import type { Run } from "../run.js";

export interface SettingValue {
  place: { path: string; start: number; end: number };
  key: string;
  id: string;
}

const ENVIRONMENT_FILE =
  /(?:^|[._-])env(?:rc)?(?:$|[._-])|(?:docker|container|make)file|\.(?:ya?ml|jsonc?|toml|sh|bash|zsh|tf|tfvars)$|^\.dev\.vars/i;
const CODE_FILE = /\.(?:[cm]?[jt]sx?|py|go|rb|php|java|cs|mdx?)$/i;
const CONFIG_FILE = /\.(?:ya?ml|jsonc?|toml|ini|cfg|conf|properties)$/i;
/** PHP keeps its settings in a file that returns an array. A capital would name a class. */
const PHP_CONFIG_FILE = /(?:^|[\\/])(?:config|settings)(?:[\\/.]\w+)?\.php$/;
/** A framework finds these without any code naming them. */
const CONVENTIONAL =
  /config|settings|application|^(?:default|prod(?:uction)?|staging|dev(?:elopment)?|local)\./i;

const ID = String.raw`[\w.:/@~-]*claude-[\w.:/@-]*\w(?:\[1m\])?`;
/** `K=V`, `K: V`, `K => V`, `"K": "V"`, `ENV K V`, and the default in `${K:-V}`. */
const ASSIGNED = new RegExp(
  String.raw`(?<![\w.-])(?:(?:ENV|ARG) +(\w+) +|([\w.-]*\w)["']?[ \t]*(?::-|=>|[:?]?=|:(?=[\s"']))[ \t]*)(?:&[\w-]+ +)?["']?(${ID})(?=["'}\s,;]|$)`,
  "gi",
);
const LONGEST_LINE = 1000;

export const isVariable = (name: string): boolean => /^[A-Z][A-Z\d_]*$/.test(name);

function valuesIn(path: string, text: string): SettingValue[] {
  let named: string | undefined;
  return linesOf(plainLineEnds(text), { start: 0, end: text.length }).flatMap((line) => {
    // Kubernetes and its kin give a variable's name on the line before its value.
    const variable = named;
    named = /\bname["']?\s*[:=]\s*["']?([A-Z][A-Z\d_]*)\b/.exec(line.text)?.[1];
    if (line.text.length > LONGEST_LINE) return [];
    const code = line.text.split(/(?:^|\s)(?:#|\/\/|;)/)[0] ?? "";
    return [...code.matchAll(ASSIGNED)].map(
      ({ 0: whole, 1: spaced, 2: marked = "", 3: id = "", index }) => {
        const end = line.start + index + whole.length;
        const key = spaced ?? (marked === "value" ? (named ?? variable ?? marked) : marked);
        return { place: { path, start: end - id.length, end }, key, id };
      },
    );
  });
}

export const isConfigFile = (path: string): boolean =>
  CONFIG_FILE.test(path) || PHP_CONFIG_FILE.test(path);

function isSettingsFile(path: string): boolean {
  const name = basename(path);
  return (ENVIRONMENT_FILE.test(name) && !CODE_FILE.test(name)) || isConfigFile(path);
}

/** Each Claude id that a covered settings file of the project around `near` gives to a key. */
function settingValues(near: string, { project, survey }: Run): SettingValue[] {
  return project.filesNamingClaude(near, isSettingsFile).flatMap(({ path, coverage }) => {
    if (coverage !== "covered") return [];
    const name = basename(path);
    const values = valuesIn(path, project.readText(path) ?? "");
    // Saved replies and results have a `model` too.
    const isConfig =
      values.some(({ key }) => !isVariable(key)) &&
      isConfigFile(path) &&
      (CONVENTIONAL.test(name) || extname(name) === ".php" || survey.readersOf(path).length > 0);
    return values.filter(({ key }) => (isVariable(key) ? true : isConfig));
  });
}

const settingsAround = memo((run: Run) =>
  memoByText((folder) => settingValues(`${folder}/.`, run)),
);

/** The values that code in this file may get by reading one of the names. */
export function settingsRead(names: string[], path: string, run: Run): SettingValue[] {
  const { project } = run;
  return (names.length ? settingsAround(run)(project.packageOf(path)) : [])
    .filter(({ key }) => names.some((name) => isReadAs(key, name)))
    .filter(({ place }) => contains(project.packageOf(place.path), path));
}

const isLoaded = ({ state, node }: Source): boolean =>
  state === "unknown" && (node.kind === "import" || /load|parse|require/i.test(dottedName(node)));

/** Of one key's values, those in the section that is read. Any may be, if that is chosen at run time. */
export function inSection(
  values: SettingValue[],
  source: Source,
  { project }: Run,
): SettingValue[] {
  const section = source.rest.at(-2);
  if (!isLoaded(source) || section === undefined) return [];
  const { text } = moduleOf(source.node);
  const named = values.filter(({ place }) => text.includes(basename(place.path)));
  if (typeof section !== "string") return named;
  const heading = new RegExp(String.raw`\b${escapePattern(section)}["']?\s*[:=\]]`);
  return named.filter(({ place: { path, start } }, at) => {
    const before = named[at - 1]?.place;
    const from = before?.path === path ? before.end : 0;
    return heading.test(project.readText(path)?.slice(from, start) ?? "");
  });
}

/** Whether the record out of view is read from a file that gives it a Claude model, and this key too. */
export function isSetBesideModel(source: Source, key: string, run: Run): boolean {
  const sets = new RegExp(String.raw`^[^#\n]*\b${key}["']?\s*[:=]\s*\d`, "m");
  const models = isLoaded(source)
    ? settingsRead(["model"], homeOf(source.node).file.path, run)
    : [];
  return models.some(({ place }) => sets.test(run.project.readText(place.path) ?? ""));
}

function keysOn({ state, node, rest, trail }: Source): unknown[] {
  // A settings class reads each of its fields from the variable of that name.
  const isUnsetField =
    node.kind === "variable" && !rest.length && moduleOf(node).text.includes("BaseSettings");
  if (state === "value" || isUnsetField)
    return trail.map((step) => step.kind === "access" && keyOf(step));
  // A name that nothing in view assigns is the environment's, or a constant that is loaded for all.
  if (node.kind === "name" && !rest.length && isVariable(node.name)) return [node.name];
  // A section's name may come before the key.
  const named = dottedName(node).endsWith(".get") ? 2 : 1;
  const asked = node.kind === "call" ? plainArguments(node).slice(0, named).map(literalValue) : [];
  return rest.length ? [rest.at(-1)] : asked;
}

/** Pydantic's settings put a prefix before the variable of each field. */
export function namesOn(source: Source): string[] {
  const keys = keysOn(source).filter((key) => typeof key === "string");
  const prefix = /\benv_prefix\s*=\s*["'](\w+)/.exec(moduleOf(source.node).text)?.[1];
  return prefix ? [...keys, ...keys.map((key) => (prefix + key).toUpperCase())] : keys;
}

/** The keys and variables under which code out of view may supply the model. */
export function namesRead({ open, sources }: { open: boolean; sources: Source[] }): string[] {
  return open ? sources.flatMap(namesOn) : [];
}

const wordsOf = (name: string): string[] =>
  name
    .replaceAll(/(?<=[a-z])(?=[A-Z])/g, "_")
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);

export function isReadAs(key: string, name: string): boolean {
  if (isVariable(name)) return key === name;
  const [given, read] = [wordsOf(key).join(" "), wordsOf(name).join(" ")];
  // A settings class may put a prefix before its variables, and a path may end in a file's key.
  const isPrefixed = isVariable(key) && read.includes(" ") && given.endsWith(` ${read}`);
  return (
    given === read ||
    isPrefixed ||
    (!isVariable(key) && name.split(/[.:]/).at(-1)?.toLowerCase() === key.toLowerCase())
  );
}
