/** Where the adapter goes in a PHP project. */

import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Splice } from "../../../languages/core/edits.js";
import type { Module } from "../../../languages/core/language.js";
import { insertion } from "../../../languages/core/printing/splices.js";
import {
  endOfHeader,
  isAutoloaded,
  namespaceIn,
  useSplice,
} from "../../../languages/php/loading.js";
import { pathFrom } from "../../../project/paths.js";
import type { Project } from "../../../project/project.js";
import { packageFilesMentioning } from "../../../project/search.js";
import type { Existing } from "../existing.js";
import type { Home, Reach } from "../contract.js";
import { blueprintFor, CLASS, type Style } from "./blueprint.js";

const STRICT = /(^|<\?php +)declare\s*\(\s*strict_types\s*=\s*1/m;
const WORDPRESS = /\bABSPATH\b|\bwp_remote_|Plugin Name:/;

function reachFrom(module: Module, path: string, { name, namespace }: Style): Reach {
  const qualified = [namespace, name].filter(Boolean).join("\\");
  const isNear = module.path === path || namespaceIn(module.text) === namespace;
  const use = isNear || !namespace ? undefined : useSplice(module, qualified);
  const imports: Splice[] = use ? [use] : [];
  const isLoaded = isAutoloaded(path, qualified) && isAutoloaded(module.path, classOf(module));
  if (module.path !== path && !isLoaded && !module.text.includes(basename(path))) {
    const line = `require_once __DIR__ . '/${pathFrom(dirname(module.path), path)}';`;
    imports.push(insertion(endOfHeader(module), `\n${line}\n`));
  }
  const isNamed = isNear || use || module.text.includes(`use ${qualified};`);
  const owner = isNamed ? name : `\\${qualified}`;
  return { callee: (wrap) => ({ text: `${owner}::${wrap.name}` }), imports: () => imports };
}

/** The class that PSR-4 would look for in the file. */
function classOf({ path, text }: Module): string {
  return [namespaceIn(text), basename(path, ".php")].filter(Boolean).join("\\");
}

function homeAt(path: string, style: Style): Home {
  return {
    path,
    blueprint: () => blueprintFor(style),
    reach: (module) =>
      style.inline && module.path !== path ? undefined : reachFrom(module, path, style),
  };
}

export function homeOf({ path, text, inline, start }: Existing): Home {
  const name = /^final class (\w+)/m.exec(text.slice(start))?.[1] ?? CLASS;
  return homeAt(path, { name, namespace: namespaceIn(text), inline });
}

/** Plugins share one process, in which a class outside any namespace must have a name of its own. */
function namesFor(module: Module, project: Project): string[] {
  const words = basename(project.packageOf(module.path)).match(/[a-z][a-z\d]*/gi) ?? [];
  const prefix = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
  const own = [`${prefix}${CLASS}`, `${prefix}${CLASS}Adapter`];
  const isPlugin = WORDPRESS.test(module.text) && !namespaceIn(module.text);
  return isPlugin ? own : [CLASS, `Claude${CLASS}`, ...own];
}

export function newHome(modules: [Module, ...Module[]], project: Project): Home {
  const owner = modules.find((one) => isAutoloaded(one.path, classOf(one))) ?? modules[0];
  const { path, text } = owner;
  const pathOf = (name: string): string => join(dirname(path), `${name}.php`);
  const isFree = (name: string): boolean =>
    !existsSync(pathOf(name)) &&
    packageFilesMentioning(project, `class ${name}`, [".php"], path).length === 0;
  const name = namesFor(owner, project).find(isFree) ?? `Generated${CLASS}`;
  const isAlone = project.filesMentioning("<?", [".php"], path).every((other) => other === path);
  const inline =
    isAlone && !isAutoloaded(path, classOf(owner)) && !/\?>|^namespace[^;]*\{/m.test(text);
  const strict = modules.every((module) => STRICT.test(module.text));
  return homeAt(inline ? path : pathOf(name), {
    name,
    namespace: namespaceIn(text),
    strict,
    inline,
  });
}
