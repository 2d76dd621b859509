/** Decides which adapter each file calls: one that is there, or else as few new ones as will do. */

import type { Module } from "../../languages/core/language.js";
import { extensionsOf } from "../../languages/formats.js";
import type { Project } from "../../project/project.js";
import { isNonEmpty } from "../../util/non-empty.js";
import type { Adapter, Home } from "./contract.js";
import { adapterIn, type Existing, findAdapters } from "./existing.js";

export interface Placement {
  home: Home;
  existing?: Existing;
  users: Module[];
}

export function existingPlacement(
  adapter: Adapter,
  module: Module,
  project: Project,
): Placement | undefined {
  const { path, text, language } = module;
  const own = adapterIn(path, text);
  const reached = (own ? [own] : findAdapters(project, path, extensionsOf(language.name)))
    .map((existing) => ({ existing, home: adapter.homeOf(existing, project, module) }))
    .map((found) => ({ ...found, users: [module], reach: found.home.reach(module) }))
    .filter(({ reach }) => reach);
  return reached.find(({ reach }) => reach?.isInUse) ?? reached[0];
}

export function placements(adapter: Adapter, modules: Module[], project: Project): Placement[] {
  const found = new Map<string, Placement>();
  let homeless: Module[] = [];
  for (const module of modules.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
    const one = existingPlacement(adapter, module, project);
    if (!one) homeless.push(module);
    else if (!found.get(one.home.path)?.users.push(module)) found.set(one.home.path, one);
  }

  const added: Placement[] = [];
  while (isNonEmpty(homeless)) {
    const earlier = added.map((one) => one.home);
    const home: Home = adapter.newHome(homeless, project, earlier);
    const users: Module[] = homeless.filter((module) => home.reach(module));
    if (users.length === 0) throw new Error(`No adapter can be called from ${homeless[0].path}`);
    added.push({ home, users });
    homeless = homeless.filter((module) => !users.includes(module));
  }
  return [...found.values(), ...added];
}
