/** A typed spelling allows for the names in its own file, and cannot see the project's other types. */

import { homeOf } from "../analysis/names/program.js";
import { type Dialect, isOption } from "../dialects/dialect.js";
import type { Node } from "../languages/core/forms.js";
import { extensionsOf } from "../languages/formats.js";
import { testFor } from "../project/search.js";

/** Another file that declares a type under a name which an edit here would use for the SDK's. */
export function fileHidingNames(spelling: Dialect["typed"], at: Node): string | undefined {
  const hiddenBy = spelling && !isOption(spelling) ? spelling.hiddenBy : undefined;
  if (!hiddenBy) return undefined;
  const { module, file, program } = homeOf(at);
  return program.project
    .filesPassing(testFor(hiddenBy), extensionsOf(module.language.name), file.path, "packages")
    .find((path) => path !== file.path);
}
