import { mentionsClaudeId } from "./gate.js";
import { isScript } from "./names.js";
import { readIf } from "./read.js";
import type { Discovery, FileTree } from "./tree.js";

/** The named files that may give a model to a request in another. `otherIds` are the config's. */
export function findModelFiles({ named }: Discovery, tree: FileTree, otherIds: string[]): string[] {
  const namesModel = (text: string): boolean =>
    mentionsClaudeId(text) || otherIds.some((id) => text.includes(id));
  return named
    .filter((path) => isScript(path) || /\.(py|json)$/i.test(path))
    .filter((path) => tree.coverage(path) === "covered" && readIf(path, namesModel));
}
