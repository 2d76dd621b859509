import type { Call, Expression, Node } from "../../languages/core/forms.js";
import type { LanguageName, Module, Region } from "../../languages/core/language.js";
import { readModule } from "../../languages/core/module.js";
import { allExtensionsOf, extensionsOf, formatOf } from "../../languages/formats.js";
import type { Project } from "../../project/project.js";

/** A word found in more files than this is too common to follow. */
const MOST_FILES_TO_SEARCH = 40;

/** What the analysis is told about libraries, whose code it does not read. */
export interface Externals {
  /** Modules that count as libraries even in the repository that holds their source. */
  libraries: Partial<Record<LanguageName, RegExp>>;
  /** Whether the call gives a plain record of its arguments. */
  makesRecord(name: string, call: Call): boolean;
  /** The dotted names of library methods, on whatever object they are called. */
  clientCalls: RegExp;
  /** The dotted names of calls whose result comes from a service. */
  answers: RegExp;
  /** Calls that give their argument back as the same string or number. */
  conversions: RegExp;
  /** Names that stand for a value which is left out. */
  omitted: RegExp;
  /** The argument that a call gives back, where its body is not to be looked into. */
  passedThrough(call: Call): Expression | undefined;
  /** Whether the call stands for a library's, so that values are not followed into it. */
  isStandIn(call: Call): boolean;
}

/** A file, and the code in it. */
export interface SourceFile {
  path: string;
  text: string;
  modules: Module[];
}

/** Where a module stands. */
interface Home {
  module: Module;
  program: Program;
  file: SourceFile;
  region: Region;
  /** The string literal whose text it is. */
  host?: Expression;
}

const homes = new WeakMap<Node, Home>();

/** The files that a run has reached, each read once, so that a node has one identity. */
export class Program {
  readonly #files = new Map<string, SourceFile | undefined>();
  readonly #paths = new Map<string, string | undefined>();

  constructor(
    readonly project: Project,
    readonly externals: Externals,
  ) {}

  /** Throws when the text is not of the file's format. That format must have been prepared. */
  add(path: string, text: string, isWanted?: (code: string) => boolean): SourceFile {
    const known = this.#files.get(path);
    if (known) return known;
    const file: SourceFile = { path, text, modules: [] };
    for (const region of formatOf(path, isWanted)?.regions(text, path) ?? [])
      this.addRegion(file, region);
    this.#files.set(path, file);
    return file;
  }

  addRegion(file: SourceFile, region: Region, host?: Expression): Module {
    const module = readModule(region);
    homes.set(module.body, { module, program: this, file, region, host });
    file.modules.push(module);
    return module;
  }

  /** `undefined` for a file that cannot be read. */
  open(path: string): SourceFile | undefined {
    if (this.#files.has(path)) return this.#files.get(path);
    this.#files.set(path, undefined);
    const text = this.project.readText(path);
    try {
      return text === undefined ? undefined : this.add(path, text);
    } catch {
      return undefined;
    }
  }

  imported(specifier: string, from: Module): Module | undefined {
    if (this.externals.libraries[from.language.name]?.test(specifier)) return undefined;
    const key = `${from.path}\n${specifier}`;
    if (!this.#paths.has(key))
      this.#paths.set(key, from.language.resolveImport?.(specifier, from.path));
    const path = this.#paths.get(key);
    const readable = extensionsOf(from.language.name).some((one) => path?.endsWith(one));
    return path !== undefined && readable ? this.open(path)?.modules[0] : undefined;
  }

  /** All the other modules of the language that hold the word and the pattern, or `undefined`. */
  mentioning(
    word: string,
    near: Module,
    pattern?: RegExp | ((text: string, path: string) => boolean),
    most = MOST_FILES_TO_SEARCH,
  ): Module[] | undefined {
    const { name } = near.language;
    const paths = this.project
      .filesMentioning(word, allExtensionsOf(name), near.path)
      .filter((path) => path !== homeOf(near.body).file.path)
      .filter((path) => {
        const text = pattern && (this.project.readText(path) ?? word);
        return !text || (pattern instanceof RegExp ? pattern.test(text) : pattern(text, path));
      });
    if (paths.length > most) return undefined;
    const files = paths.map((path) => this.open(path));
    if (!files.every((file) => file !== undefined)) return undefined;
    return files.flatMap(({ modules }) =>
      modules.filter(({ language }) => language === near.language),
    );
  }
}

export function homeOf(node: Node): Home {
  const root = node.top ?? node;
  const home = homes.get(root);
  if (!home) throw new Error(`a ${root.kind} belongs to no module`);
  return home;
}

export const moduleOf = (node: Node): Module => homeOf(node).module;
export const programOf = (node: Node): Program => homeOf(node).program;
export const textOf = (node: Node): string => moduleOf(node).text.slice(node.start, node.end);
