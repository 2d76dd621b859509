/** What the project's manifests say about a library that a send goes through. */

import { moduleOf, programOf } from "../../../analysis/names/program.js";
import type { Node } from "../../../languages/core/forms.js";
import { filesMentioning } from "../../../scanner/sends/providers.js";

/** The files whose pins count. A model may be made in another package than the one that calls it. */
export function usersOf(specifier: string, near: Node): string[] {
  const { project } = programOf(near);
  const home = project.packageOf(moduleOf(near).path);
  const all = filesMentioning(specifier, near);
  const own = all.filter((path) => project.packageOf(path) === home);
  return own.length > 0 ? own : all;
}
