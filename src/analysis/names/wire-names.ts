/** Fields that are serialised under another name than their own. */

import type { Node } from "../../languages/core/forms.js";
import { extensionsOf } from "../../languages/formats.js";
import { moduleOf, programOf } from "./program.js";

/** Whether some type of the project declares the field, to be sent under that name. */
export function isSerialisedAs(field: string | undefined, wireName: string, near: Node): boolean {
  const { language, path } = moduleOf(near);
  const pattern =
    field !== undefined && /^\w+$/.test(field) && language.renamedField?.(field, wireName);
  if (!pattern) return false;
  const { project } = programOf(near);
  return project
    .filesMentioning(`"${wireName}`, extensionsOf(language.name), path)
    .some((file) => pattern.test(project.readText(file) ?? ""));
}
