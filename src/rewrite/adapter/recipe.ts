/** The adapter of a language in which a wrap is a call, written as text around an expression. */

import { moduleOf, textOf } from "../../analysis/names/program.js";
import { textEdit } from "../../edits/code.js";
import type { GeneratedFile } from "../../edits/fix.js";
import type { Edit, Splice } from "../../languages/core/edits.js";
import type { Expression } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { insertion } from "../../languages/core/printing/splices.js";
import { extensionsOf } from "../../languages/formats.js";
import type { Project } from "../../project/project.js";
import type { Send } from "../../scanner/sends/send.js";
import { groupBy } from "../../util/group-by.js";
import { inLineEndingsOf } from "../../util/lines.js";
import type { Obstacle } from "../obstacle.js";
import type { Adapter, AdapterOptions } from "./contract.js";
import {
  adapterFiles,
  adapterIn,
  type Existing,
  extension,
  findAdapters,
  obstaclesToExtending,
} from "./existing.js";
import { type Blueprint, newAdapter } from "./generate.js";

/** A call of the adapter's function `name`, on `node` and then on the model, if that is apart. */
export interface Wrap {
  node: Expression;
  name: string;
  parts: string[];
  model?: Expression;
}

/** How a file calls an adapter. */
export interface Reach {
  callee(name: string): string;
  imports: Splice[];
}

/** The place of an adapter, old or new. */
export interface Home {
  path: string;
  blueprint: Blueprint;
  existing?: Existing;
  /** The start of the line where a new inline adapter goes, unless that is the file's end. */
  offset?: number;
  /** `undefined` if the file has no way to call it. */
  reach(module: Module): Reach | undefined;
  /** What an inline adapter's file must import for it, given the adapter's text. */
  importsFor?(module: Module, text: string): Splice[];
}

interface Recipe {
  wrapOf(send: Send): Wrap | Obstacle[];
  homeOf(existing: Existing, project: Project): Home;
  /** A new place that the first file reaches, and as many of the others as can be. */
  newHome(modules: [Module, ...Module[]], project: Project): Home;
}

export function adapterOf(recipe: Recipe): Adapter {
  function existingHome(module: Module, project: Project): Home | undefined {
    const own = adapterIn(module.path, module.text);
    const others = findAdapters(project, module.path, extensionsOf(module.language.name));
    return [...(own ? [own] : []), ...others]
      .map((existing) => ({ ...recipe.homeOf(existing, project), existing }))
      .find((home) => home.reach(module));
  }

  function homesOf(modules: Module[], project: Project): Map<Module, Home> {
    const homes = new Map<Module, Home>();
    for (const module of modules) {
      const home = existingHome(module, project);
      const same = [...homes.values()].find(({ path }) => path === home?.path);
      if (home) homes.set(module, same ?? home);
    }
    for (const module of modules) {
      if (homes.has(module)) continue;
      const others = modules.filter((other) => other !== module && !homes.has(other));
      const home = recipe.newHome([module, ...others], project);
      for (const user of [module, ...others]) if (home.reach(user)) homes.set(user, home);
    }
    return homes;
  }

  return {
    obstaclesTo(send, options) {
      const wrap = recipe.wrapOf(send);
      if (Array.isArray(wrap)) return wrap;
      const existing = existingHome(moduleOf(wrap.node), options.project)?.existing;
      return existing ? obstaclesToExtending(existing, wrap.parts, options) : [];
    },

    wrap(sends, options) {
      const wraps = sends
        .map((send) => recipe.wrapOf(send))
        .filter((wrap): wrap is Wrap => !Array.isArray(wrap));
      const byModule = groupBy(wraps, ({ node }) => moduleOf(node));
      const modules = [...byModule.keys()].sort((a, b) => (a.path < b.path ? -1 : 1));
      const homes = homesOf(modules, options.project);
      const edits: Edit[] = [];
      const files: GeneratedFile[] = [];
      for (const [home, users] of groupBy(modules, (module) => homes.get(module))) {
        const parts = users.flatMap((user) => byModule.get(user) ?? []).flatMap((one) => one.parts);
        for (const user of users) {
          const reach = home?.reach(user);
          if (!home || !reach) throw new Error(`No adapter can be called from ${user.path}`);
          const once = new Map(byModule.get(user)?.map((wrap) => [wrap.node, wrap]));
          const calls = [...once.values()].flatMap((wrap) => around(wrap, reach));
          const inline = user.path === home.path ? inlined(home, user, parts, options) : [];
          edits.push(...[...reach.imports, ...calls, ...inline].map((one) => editOf(user, one)));
        }
        if (home && !home.blueprint.inline) files.push(...written(home, users, parts, options));
      }
      return { edits, files };
    },
  };
}

function around({ node, name, model }: Wrap, reach: Reach): Splice[] {
  const opening = `${reach.callee(name)}(`;
  const closing = model ? `, ${textOf(model)})` : ")";
  const { parent } = node;
  if (parent?.kind === "entry" && parent.shorthand) {
    return [insertion(parent.end, ` ${opening}${textOf(node)}${closing}`)];
  }
  const isBare = node.kind === "record" && node.notation === "arguments" && !!model;
  return [
    insertion(node.start, isBare ? `${opening}{ ` : opening),
    insertion(node.end, isBare ? ` }${closing}` : closing),
  ];
}

function editOf(module: Module, splice: Splice): Edit {
  return textEdit(module, { ...splice, text: inLineEndingsOf(module.text, splice.text) });
}

function inlined(home: Home, module: Module, parts: string[], options: AdapterOptions): Splice[] {
  const { existing, blueprint } = home;
  const all = [...parts, ...(existing?.choices.parts ?? [])];
  const text = newAdapter(blueprint, all, options);
  const offset = home.offset ?? module.text.length;
  const code = text.slice(adapterIn(home.path, text)?.start);
  const gap = module.text[offset - 1] === "\n" ? "\n" : "\n\n";
  const splice = existing
    ? extension(existing, blueprint, parts, options)
    : insertion(offset, offset > 1 ? gap + code : `${code}\n`);
  return splice ? [...(home.importsFor?.(module, text) ?? []), splice] : [];
}

function written(
  home: Home,
  [user]: Module[],
  parts: string[],
  options: AdapterOptions,
): GeneratedFile[] {
  const files = adapterFiles(home, home.blueprint, parts, options);
  if (home.existing || !user) return files;
  return files.map(({ path, text }) => ({ path, text: inLineEndingsOf(user.text, text) }));
}
