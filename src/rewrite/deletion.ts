/** Deletes a key from the request's object, after both it and the adaptive form have been written. */

import type { Path } from "../dialects/dialect.js";
import type { Expression, Node, Statement } from "../languages/core/forms.js";
import { enclosing, isWithin, keyOf, unwrap, wrapped } from "../languages/core/tree.js";
import { bindingOf } from "../analysis/names/bindings.js";
import { ancestry, statementOf } from "../analysis/control.js";
import { rootOf } from "../analysis/forward/variables.js";
import { isSamePath } from "../analysis/paths.js";
import type { Request } from "../scanner/requests.js";
import { type Source, providerOf, traceWritten } from "../analysis/backward/trace.js";
import { declaredTypeOf } from "../analysis/names/types.js";
import { attempt } from "./assessment.js";
import { type Attachment, type Draft, type SentAt, objectOf, siblingOf } from "./attachment.js";
import { type AccessCode, access, statementsIf, verbatim } from "../edits/code.js";
import { express } from "./express.js";
import { inSameFunction, inSameModule } from "./nodes.js";
import { belongsOnlyTo } from "./ownership.js";
import { isTypeChecked, recordNotation } from "./traits.js";

function variableSetBy(statement: Node | undefined): Node | undefined {
  if (statement?.kind === "assignment") return statement.target;
  return statement?.kind === "declaration" ? statement.variables[0] : undefined;
}

/** The local variable that a record is the whole value of. */
function variableHolding(record: Node | undefined, near: Node): string | undefined {
  const whole =
    record?.kind === "record" && record.notation === "arguments" ? record.parent : record;
  const owner = whole && wrapped(whole as Expression).parent;
  const variable = variableSetBy(owner);
  const local = variable && "name" in variable && inSameFunction(variable, near);
  return local && !isTypeChecked(near) && inSameModule(variable, near) ? variable.name : undefined;
}

/** A write in a closure, or in another function that sends the record, comes after any deletion here. */
function mayRunLater({ node }: Source, { slot, uses }: Attachment): boolean {
  const [home, own] = [enclosing(slot, "function"), enclosing(node, "function")];
  if (!home || !own || own === home || isWithin(home, own)) return false;
  const sends = uses.some(({ request }) => isWithin(request.root, own));
  return isWithin(own, home) || (sends && slot.kind === "entry");
}

/** Whether the request has gone out by the end of the statement, itself or through a helper. */
function isSentBy(statement: Statement, { root, route, slot }: Request): boolean {
  const leadsOn = ([callee, call]: [Node, Node]): boolean =>
    isWithin(call, statement) && (isWithin(root, callee) || isWithin(slot, call));
  return isWithin(root, statement) || [...route.calls].some(leadsOn);
}

export class Deleter {
  constructor(
    readonly attachment: Attachment,
    readonly draft: Draft,
    readonly sentAt: SentAt,
  ) {}

  /** Returns whether a place and a way were found. `path` leads from the request to the key. */
  delete(found: Source, path: Path): boolean {
    const { slot, uses } = this.attachment;
    const step = this.#stepOf(found);
    if (mayRunLater(found, this.attachment)) return false;
    if (slot.kind === "assignment" && !(step && step.start > slot.end)) {
      const target =
        step || this.#isInSlotObject(found, path) ? this.#targetOf(found, path, slot) : undefined;
      if (target) this.draft.deletions.push({ kind: "deletion", target });
      return !!target;
    }
    const last = step && step.start > slot.end ? step : slot;
    const statement = ancestry(last).find(
      (node): node is Statement => node.parent?.kind === "block" && isWithin(slot, node.parent),
    );
    if (!statement || uses.some(({ request }) => isSentBy(statement, request))) return false;
    const target = this.#targetOf(found, path, statement);
    const code =
      target && attempt(() => statementsIf(this.sentAt(statement), [{ kind: "deletion", target }]));
    if (code) this.draft.edits.push({ kind: "insert", side: "after", statement, code });
    return !!code;
  }

  /** Where the write takes effect in the slot's function: at itself, or at the call that leads to it. */
  #stepOf({ node, trail, context }: Source): Node | undefined {
    const { slot } = this.attachment;
    const isHere = (one: Node | undefined): boolean =>
      !!one && inSameFunction(one, slot) && inSameModule(one, slot);
    const callee = enclosing(node, "function");
    const candidates = [
      node,
      ...trail.filter(({ kind }) => kind !== "name").reverse(),
      callee && context.frames.get(callee)?.call,
    ];
    return candidates.find(isHere);
  }

  #isInSlotObject({ node, context }: Source, path: Path): boolean {
    const { slot } = this.attachment;
    const object = slot.kind === "assignment" ? objectOf(slot) : undefined;
    return (
      !!object &&
      traceWritten(object, path.slice(-1), context, true).some((one) => one.node === node)
    );
  }

  /** The key as it can be deleted: through the object written to, or the variable that holds it. */
  #targetOf(found: Source, path: Path, place: Node): AccessCode | undefined {
    const { slot, dialect, context } = this.attachment;
    const provider = providerOf(found);
    const keyed = provider?.kind === "assignment" ? unwrap(provider.target) : provider;
    const key = (keyed && "key" in keyed ? keyOf(keyed) : undefined) ?? path.at(-1) ?? "";
    const isAtHand = (object: Expression | undefined): boolean =>
      !!object && !!express({ node: object, context }, place);
    // Once its record has been spread into another, deleting the key there comes too late.
    const isCopied = found.trail.some(
      (step) =>
        step.kind === "spread" &&
        inSameFunction(step, place) &&
        step.end <= place.end &&
        step.start > found.node.end,
    );
    const written =
      provider?.kind === "assignment" && !provider.setter && !isCopied ? provider : undefined;
    const owner = written && objectOf(written);
    // Only the very same expression is sure to be the same object, and not an equal one.
    const here = owner && express({ node: owner, context }, place);
    if (written && here?.kind === "source" && here.node === owner) return siblingOf(written, key);

    const besideThinking = isSamePath(path.slice(0, -1), dialect.thinking.slice(0, -1));
    if (besideThinking && slot.kind === "assignment") {
      const object = objectOf(slot);
      const variable = object && rootOf(object)?.binding;
      const isLater =
        found.node.start > slot.end && found.trail.some((step) => bindingOf(step) === variable);
      const holds = isLater || this.#isInSlotObject(found, path);
      const typed =
        !isTypeChecked(slot) ||
        object?.kind === "wrapper" ||
        (!!object && !!declaredTypeOf(rootOf(object)?.binding));
      return holds && typed && !slot.setter && isAtHand(object) ? siblingOf(slot, key) : undefined;
    }
    // An entry of the slot's own statement is simply left out.
    if (provider && statementOf(provider) === statementOf(slot)) return undefined;
    const own =
      provider?.kind === "entry" && !isCopied && belongsOnlyTo(provider, this.attachment)
        ? variableHolding(provider.parent, slot)
        : undefined;
    const spreadIn =
      besideThinking &&
      found.trail.some((step) => step.kind === "spread" && step.parent === slot.parent);
    const name = spreadIn ? variableHolding(slot.parent, slot) : own;
    return name === undefined ? undefined : access(verbatim(name), key, recordNotation(slot));
  }
}
