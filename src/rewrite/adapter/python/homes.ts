/** Where the adapter goes in a Python project: a module that many files reach, or else each file. */

import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Module } from "../../../languages/core/language.js";
import { localNameFor } from "../../../languages/python/spell/names.js";
import { contains } from "../../../project/paths.js";
import type { Project } from "../../../project/project.js";
import { memo } from "../../../util/memo.js";
import type { Home, Reach } from "../contract.js";
import type { Existing } from "../existing.js";
import { inlineIn, moduleBlueprint } from "./blueprint.js";
import { reachOf } from "./reach.js";

const FILE_NAME = "adaptive_thinking.py";
/** A framework takes each file of these for an extension, a page or a command. */
const LOADED_WHOLE = /^(cogs|commands|extensions|migrations|pages|plugins)$/;

const reachIn = memo((project: Project) => memo((module: Module) => reachOf(module, project)));

/** The module's name as the file would import it. */
function nameFrom(user: Module, path: string, project: Project): string | undefined {
  const prefix = reachIn(project)(user).get(dirname(path));
  return prefix === undefined ? undefined : prefix + basename(path, ".py");
}

function moduleAt(path: string, like: Module, project: Project): Home {
  return {
    path,
    blueprint: () => moduleBlueprint(like),
    reach(user) {
      const module = nameFrom(user, path, project);
      if (module === undefined) return undefined;
      return {
        callee({ name }) {
          const local = localNameFor(user, { module, name, own: true });
          return { text: local, needs: [{ module, name, own: true, local }] };
        },
      };
    },
  };
}

/** A new one comes with its callee, as a definition that the printer puts below the imports. */
function inlineHome(module: Module, existing?: Existing): Home {
  const inline = inlineIn(module, existing);
  const reach: Reach = {
    callee(wrap, definition) {
      const name = inline.nameOf(wrap.name);
      const own = definition && !existing ? [{ module: "", name, definition }] : [];
      return { text: name, needs: [...inline.importsOf(definition ?? ""), ...own] };
    },
  };
  return {
    path: module.path,
    blueprint: () => inline.blueprint,
    reach: (user) => (user === module ? reach : undefined),
    insert: () => [],
  };
}

export function homeOf(existing: Existing, project: Project, user: Module): Home {
  const { path } = existing;
  return path === user.path ? inlineHome(user, existing) : moduleAt(path, user, project);
}

export function newHome(modules: [Module, ...Module[]], project: Project): Home {
  const folders = new Set(modules.flatMap((module) => [...reachIn(project)(module).keys()]));
  const [best] = [...folders]
    .filter((folder) => !LOADED_WHOLE.test(basename(folder)))
    .map((folder) => join(folder, FILE_NAME))
    .filter((path) => !existsSync(path))
    .map((path) => {
      const users = modules.filter((user) => nameFrom(user, path, project));
      return { path, users, names: users.map((user) => nameFrom(user, path, project)).join("") };
    })
    // A script does not put a module into a package that it merely uses.
    .filter(({ path, users }) =>
      users.some((user) => contains(dirname(path), user.path) || user.path.endsWith(".ipynb.py")),
    )
    // The most users, and then the shortest imports: a package's top, or the nearest by dots.
    .sort((a, b) => b.users.length - a.users.length || a.names.length - b.names.length);
  return best?.users[0] ? moduleAt(best.path, best.users[0], project) : inlineHome(modules[0]);
}
