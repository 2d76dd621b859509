/** Where later code turns thinking off again, the new effort must go with it. */

import type { Expression } from "../languages/core/forms.js";
import { literalValue } from "../languages/core/tree.js";
import { NOWHERE } from "../analysis/context.js";
import { statementOf } from "../analysis/control.js";
import { methodCall } from "../analysis/idioms.js";
import { isSameKey } from "../analysis/paths.js";
import { isWritten } from "../scanner/requests.js";
import { holdsThinking } from "../scanner/sites/settings.js";
import { trace } from "../analysis/backward/trace.js";
import type { Write } from "../analysis/backward/writes.js";
import { Declined } from "./assessment.js";
import { type Attachment, type Draft, objectOf, writtenIn } from "./attachment.js";
import { access, source } from "../edits/code.js";
import { inSameModule } from "./nodes.js";
import { isTypeChecked, recordNotation } from "./traits.js";

/** For each setting that the write may store, whether it is manual. */
function manualIn({ values }: Write): boolean[] {
  return values
    .flatMap((value) => trace(value, ["type"], NOWHERE))
    .map(({ node, state }) => state === "value" && literalValue(node as Expression) === "enabled");
}

function objectWritten({ node }: Write): Expression | undefined {
  if (node.kind === "assignment" || node.kind === "deletion") return objectOf(node);
  return methodCall(node)?.object;
}

export function followOverwrites(
  attachment: Attachment,
  draft: Draft,
  lostSampling: boolean,
  addedEffort: boolean,
): void {
  const { sites, slot, run, dialect } = attachment;
  const overwrites = new Set(
    sites.flatMap(({ flow }) => flow.overwrites).filter(({ path }) => holdsThinking(path)),
  );
  for (const write of overwrites) {
    // Another manual setting is a site of its own, and brings its own effort.
    const manual = manualIn(write);
    if (manual.length && manual.every(Boolean)) continue;
    if (!lostSampling && (!addedEffort || draft.inside.length)) continue;
    const object = objectWritten(write);
    const statement = statementOf(write.node);
    const plain =
      statement === write.node ||
      (statement.kind === "evaluation" && statement.value === write.node);
    const merged = writtenIn(attachment, ({ effort }) => [
      effort.slice(0, dialect.thinking.length),
    ]).some(isWritten);
    const isTouched = sites.some(({ flow }) =>
      flow.touches.some(({ key }) => draft.beside.some((added) => isSameKey(added.key, key))),
    );
    const deletable = !isTypeChecked(slot) || slot.kind === "assignment" || write.kind === "delete";
    const isOnlyEffort = draft.beside.length > 0 && !merged && !isTouched && !lostSampling;
    const canFollow = plain && deletable && inSameModule(statement, slot) && !dialect.typed;
    if (!object || !isOnlyEffort || !canFollow || manual.includes(true)) {
      throw new Declined(
        `later code may take thinking out again (${run.locate(write.node)}), and would then send a different request`,
      );
    }
    const code = draft.beside.map(({ key }) => ({
      kind: "deletion" as const,
      target: access(source(object), key, recordNotation(slot)),
    }));
    draft.edits.push({ kind: "insert", side: "after", statement, code });
  }
}
