import type { Project } from "../../project/project.js";
import type { Node } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { readModule } from "../../languages/core/module.js";
import { extensionsOf } from "../../languages/formats.js";

/** A word found in more files than this is too common to follow. */
const MOST_FILES_TO_SEARCH = 40;

const homes = new WeakMap<Node, { module: Module; program: Program }>();

/** The modules that one file's analysis has reached, each read once. */
export class Program {
  readonly #modules = new Map<string, Module | undefined>();

  readonly #paths = new Map<string, string | undefined>();

  constructor(readonly project: Project) {}

  add(module: Module): Module {
    homes.set(module.body, { module, program: this });
    this.#modules.set(module.path, module);
    return module;
  }

  imported(specifier: string, from: Module): Module | undefined {
    const key = `${from.path}\n${specifier}`;
    if (!this.#paths.has(key))
      this.#paths.set(key, from.language.resolveImport?.(specifier, from.path));
    const path = this.#paths.get(key);
    return path === undefined ? undefined : this.#load(path, from);
  }

  /** Other modules of the language that hold the word and the pattern, unless they cannot be followed. */
  mentioning(word: string, near: Module, pattern?: RegExp): Module[] | undefined {
    const paths = this.project
      .filesMentioning(word, extensionsOf(near.language.name), near.path)
      .filter((path) => path !== near.path)
      .filter((path) => !pattern || pattern.test(this.project.readText(path) ?? ""));
    if (paths.length > (near.language.resolveImport ? MOST_FILES_TO_SEARCH : 0)) return undefined;
    return paths.flatMap((path) => this.#load(path, near) ?? []);
  }

  #load(path: string, { language }: Module): Module | undefined {
    if (!this.#modules.has(path)) {
      const readable = extensionsOf(language.name).some((extension) => path.endsWith(extension));
      const text = readable ? this.project.readText(path) : undefined;
      if (text === undefined) this.#modules.set(path, undefined);
      else this.add(readModule({ language, text, path }));
    }
    return this.#modules.get(path);
  }
}

function homeOf(node: Node): { module: Module; program: Program } {
  let root = node;
  while (root.parent) root = root.parent;
  const home = homes.get(root);
  if (!home) throw new Error(`a ${root.kind} belongs to no module`);
  return home;
}

export const moduleOf = (node: Node): Module => homeOf(node).module;
export const programOf = (node: Node): Program => homeOf(node).program;
export const textOf = (node: Node): string => moduleOf(node).text.slice(node.start, node.end);
