/** Decides which adapter each file uses: as few modules as will do, else a copy of its own. */

import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Module } from "../../../languages/core/language.js";
import { contains } from "../../../project/paths.js";
import type { Project } from "../../../project/project.js";
import { adapterIn, type Existing, findAdapters } from "../existing.js";
import { reachOf } from "./reach.js";

const FILE_NAME = "adaptive_thinking.py";
/** A framework takes each file of these for an extension, a page or a command. */
const LOADED_WHOLE = /^(cogs|commands|extensions|migrations|pages|plugins)$/;

export interface Home {
  /** Absent for an adapter inside the file that uses it. */
  path?: string;
  existing?: Existing;
  /** The files that use it, each with the module's name as that file imports it. */
  users: Map<Module, string>;
}

export function homesOf(modules: Module[], project: Project): Home[] {
  const inline = (module: Module): Home => ({
    existing: adapterIn(module.path, module.text),
    users: new Map([[module, ""]]),
  });
  const homes = modules.map(inline).filter(({ existing }) => existing);
  const homeless = new Map(
    modules
      .filter((module) => !homes.some(({ users }) => users.has(module)))
      .map((module) => [module, reachOf(module, project)]),
  );
  const homeAt = (path: string, existing?: Existing): Home => {
    const users = [...homeless].flatMap(([module, reach]): [Module, string][] => {
      const prefix = reach.get(dirname(path));
      return prefix === undefined ? [] : [[module, prefix + basename(path, ".py")]];
    });
    return { path, existing, users: new Map(users) };
  };
  const take = (home: Home | undefined): boolean => {
    if (!home?.users.size) return false;
    for (const module of home.users.keys()) homeless.delete(module);
    return homes.push(home) > 0;
  };

  const [near] = homeless.keys();
  for (const existing of near ? findAdapters(project, near.path, [".py"]) : []) {
    take(homeAt(existing.path, existing));
  }
  const newHomes = (): Home[] =>
    [...new Set([...homeless.values()].flatMap((reach) => [...reach.keys()]))]
      .filter((folder) => !LOADED_WHOLE.test(basename(folder)))
      .map((folder) => join(folder, FILE_NAME))
      .filter((path) => !existsSync(path))
      .map((path) => homeAt(path))
      .filter(isAmongItsUsers);
  while (take(newHomes().sort(byMerit)[0]));
  return [...homes, ...[...homeless.keys()].map(inline)];
}

/** A script does not put a module into a package that it merely uses. */
function isAmongItsUsers({ path = "", users }: Home): boolean {
  return [...users.keys()].some(
    (module) => contains(dirname(path), module.path) || module.path.endsWith(".ipynb.py"),
  );
}

/** The most users, and then the shortest imports: a package's top, or the nearest by dots. */
function byMerit(a: Home, b: Home): number {
  const length = ({ users }: Home): number => [...users.values()].join("").length;
  return b.users.size - a.users.size || length(a) - length(b);
}
