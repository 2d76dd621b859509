/** How a file calls the adapter: through an import, or in its own text. */

import type { Splice } from "../../../languages/core/edits.js";
import type { Node } from "../../../languages/core/forms.js";
import type { Module } from "../../../languages/core/language.js";
import { namesIn } from "../../../languages/javascript/names.js";
import type { Project } from "../../../project/project.js";
import type { Home, Wrap } from "../contract.js";
import type { Existing } from "../existing.js";
import { convertedNear } from "./ai-sdk.js";
import { blueprintOf, freeName } from "./blueprint.js";
import { type AdapterModule, bestModule, canImport } from "./placement.js";
import { localImportsOf, specifierFor } from "./specifier.js";

/** The names that a file has for anything but the adapter's own functions. */
function takenIn(file: Module, isAdapters: (nodes: Node[]) => boolean): Set<string> {
  return new Set(
    [...namesIn(file.body)].filter(([, nodes]) => !isAdapters(nodes)).map(([name]) => name),
  );
}

function usageOf(parts: string[], like: Module, project: Project, existing?: Existing) {
  // An adapter may serve batches that its header does not list.
  const servesBatches = existing?.text.slice(existing.start, existing.end).includes(".requests");
  return {
    like,
    flags: servesBatches ? ["batches"] : [],
    converted: parts.includes("ai-sdk") ? convertedNear(like.body, project) : undefined,
  };
}

function moduleHome(
  module: AdapterModule,
  like: Module,
  project: Project,
  existing?: Existing,
): Home {
  const { path } = module;
  function callee(file: Module, { name }: Wrap) {
    const isImported = ([node, ...others]: Node[]): boolean =>
      node?.parent?.kind === "imports" &&
      others.length === 0 &&
      file.language.resolveImport?.(node.parent.module, file.path) === path;
    const text = freeName(name, takenIn(file, isImported));
    const local = text === name ? undefined : text;
    return { text, needs: [{ module: specifierFor(path, file, project), name, local }] };
  }
  return {
    path,
    blueprint: (parts) => blueprintOf({ ...module, ...usageOf(parts, like, project, existing) }),
    reach(file) {
      const isInUse = localImportsOf(file).some((one) => one.path === path);
      if (!isInUse && !canImport(file, module, project)) return undefined;
      return { isInUse, callee: (wrap) => callee(file, wrap) };
    },
  };
}

function inlineHome(like: Module, project: Project, existing?: Existing): Home {
  const { path } = like;
  const taken = takenIn(like, (nodes) =>
    nodes.every(({ start }) => existing && start >= existing.start && start < existing.end),
  );
  return {
    path,
    blueprint: (parts) =>
      blueprintOf({ path, exports: "none", taken, ...usageOf(parts, like, project, existing) }),
    reach: (file) =>
      file === like ? { callee: ({ name }) => ({ text: freeName(name, taken) }) } : undefined,
    insert: (code) => [appended(like, code)],
  };
}

export function homeOf(existing: Existing, project: Project, user: Module): Home {
  const { path, text } = existing;
  if (path === user.path) return inlineHome(user, project, existing);
  const exports = /^module\.exports\b/m.test(text) ? "commonjs" : "es";
  return moduleHome({ path, exports }, user, project, existing);
}

/** The module that serves the most files comes first. A file that is then left alone holds its own. */
export function newHome(files: [Module, ...Module[]], project: Project, earlier: Home[]): Home {
  const { module, users: [first, second] = [] } = bestModule(files, project) ?? {};
  return module && first && (second || earlier.length === 0)
    ? moduleHome(module, first, project)
    : inlineHome(files[0], project);
}

/** The adapter has only functions, which are hoisted, so it can stay out of the way at the end. */
function appended({ text: code }: Module, adapter: string): Splice {
  // A script in a page is indented, and ends with the indentation of its closing tag.
  const indentation = /^\uFEFF?([ \t]*)\S/m.exec(code)?.[1] ?? "";
  const last = code.trimEnd().length;
  const end = last + (/^[ \t]*/.exec(code.slice(last))?.[0].length ?? 0);
  const lines = adapter
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => line && indentation + line);
  const closes = code.slice(end).includes("\n") ? [] : [""];
  return { start: end, end, text: ["", "", ...lines, ...closes].join("\n") };
}
