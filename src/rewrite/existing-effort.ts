/** What the user's code already puts under the key that the effort goes into. */

import type { Assignment, Expression, Node, TypeForm } from "../languages/core/forms.js";
import { isWithin, keyOf, unwrap, wrapped } from "../languages/core/tree.js";
import { conditionsOf } from "../analysis/control.js";
import type { Touch } from "../analysis/forward/flow.js";
import { rootOf } from "../analysis/forward/variables.js";
import { lookupOf, methodCall } from "../analysis/idioms.js";
import { isSameKey } from "../analysis/paths.js";
import { moduleOf, textOf } from "../analysis/names/program.js";
import { isWritten } from "../scanner/requests.js";
import { type Source, isNothing } from "../analysis/backward/trace.js";
import { declaredTypeOf, descend, isRuledOut, shapesOf } from "../analysis/names/types.js";
import { type Attachment, objectOf, siblingOf, writtenIn } from "./attachment.js";
import type { AccessCode } from "../edits/code.js";
import { originsOf } from "./sources.js";
import { isTypeChecked } from "./traits.js";

export const holdsSomething = (one: Source): boolean =>
  isWritten(one) && !originsOf(one).every(isNothing);

export const mayBeEmpty = (one: Source): boolean =>
  isWritten(one) && originsOf(one).some(isNothing);

export function isEffortSet(attachment: Attachment): boolean {
  const { dialect } = attachment;
  return [dialect.effort, ...(dialect.otherEfforts ?? [])].some((path) =>
    writtenIn(attachment, (own) => [path === dialect.effort ? own.effort : path]).every(
      holdsSomething,
    ),
  );
}

/** Written, or perhaps brought in by something whose type does not rule it out. */
export function mayProvide(one: Source): boolean {
  return isWritten(one) || (one.state === "unknown" && !isRuledOut(one));
}

/** Code for several vendors sets each one's own key under a test of the model. */
export function isForOtherModels({ node }: Source, { slot }: Attachment): boolean {
  const shared = conditionsOf(slot);
  const tests = conditionsOf(node).filter((one) => !shared.includes(one));
  return node.kind !== "record" && tests.some(({ test }) => /model|provider/i.test(textOf(test)));
}

export function isAlwaysRecord(one: Source): boolean {
  return originsOf(one).every(
    ({ state, node: found }) => state === "value" && found.kind !== "literal",
  );
}

/** The type in `object as T`, perhaps in parentheses. */
function assertedType(object: Expression | undefined): TypeForm | undefined {
  if (object?.kind !== "wrapper") return undefined;
  return object.type ?? (object.value.kind === "wrapper" ? object.value.type : undefined);
}

/** The key's present value in the object that an assignment writes to, ready to be spread. */
export function existingValue(assignment: Assignment, key: string): AccessCode {
  const code = { ...siblingOf(assignment, key), orEmpty: true };
  const object = objectOf(assignment);
  const root = object && rootOf(object);
  const type = assertedType(object) ?? (root && declaredTypeOf(root.binding));
  const shapes = type
    ? descend(shapesOf(type), [...(object?.kind === "wrapper" ? [] : (root?.keys ?? [])), key])
    : [];
  const isAny = type && /^any$|, *any>$/.test(moduleOf(type).text.slice(type.start, type.end));
  return isTypeChecked(assignment) && !isAny && shapes.some(({ kind }) => kind === "open")
    ? { ...code, assumed: "object" }
    : code;
}

/** An empty default for the key, or a new value that spreads the old one, leaves an earlier effort alone. */
export function keepsWhatIsThere({ node, state }: Source, key: string): boolean {
  if (state !== "value") return false;
  const { parent } = node;
  if (parent?.kind === "call" || (parent?.kind === "assignment" && parent.operator))
    return node.kind === "record" && !node.members.length;
  const reads = (member: Node): boolean => {
    const value = member.kind === "spread" ? unwrap(member.value) : undefined;
    const lookup = value && lookupOf(value.kind === "binary" ? unwrap(value.left) : value);
    return !!lookup && isSameKey(keyOf(lookup), key);
  };
  return parent?.kind === "assignment" && node.kind === "record" && node.members.some(reads);
}

/** Whether code deletes the key or asks if it is there, and so would act otherwise once it is set. */
export function isTestedOrDeleted(outer: string, { sites }: Attachment): boolean {
  const disturbs = ({ node, key }: Touch): boolean => {
    const { parent } = wrapped(node as Expression);
    const isTest =
      (parent?.kind === "if" || parent?.kind === "conditional") && isWithin(node, parent.test);
    const deletes =
      node.kind === "deletion" || parent?.kind === "deletion" || methodCall(node)?.name === "pop";
    return isSameKey(key, outer) && (isTest || deletes);
  };
  return sites.some(({ flow }) => flow.touches.some(disturbs));
}
