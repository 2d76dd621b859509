/** A commit that changes only a model constant can break a request in a file that it leaves alone. */

import { dirname } from "node:path";
import { mentionsClaudeId } from "./gate.js";
import { isScript } from "./names.js";
import { readIf } from "./read.js";
import { readCandidate } from "./select.js";
import type { Discovery, FileTree } from "./tree.js";

const isPython = (path: string): boolean => /\.py$/i.test(path);
const isJson = (path: string): boolean => /\.json$/i.test(path);

function canImport(importer: string, source: string): boolean {
  return isPython(source) ? isPython(importer) : isScript(importer);
}

/** The other files whose requests may take their model from a named one. `otherIds` are the config's. */
export function findDependents(found: Discovery, tree: FileTree, otherIds: string[]): string[] {
  function isSource(path: string): boolean {
    const offersModel = (text: string): boolean =>
      (mentionsClaudeId(text) || otherIds.some((id) => text.includes(id))) &&
      (!isScript(path) || text.includes("export"));
    if (!isScript(path) && !isPython(path) && !isJson(path)) return false;
    return tree.coverage(path) === "covered" && readIf(path, offersModel) !== undefined;
  }

  const sources = found.named.filter(isSource);
  const roots = new Set(sources.map((path) => tree.treeRoot(dirname(path))));
  const others = new Set([...roots].flatMap((root) => tree.list(root).files));
  for (const path of found.files) others.delete(path);
  return [...others]
    .filter((path) => sources.some((source) => canImport(path, source)))
    .filter((path) => tree.coverage(path) === "covered" && readCandidate(path, {}));
}
