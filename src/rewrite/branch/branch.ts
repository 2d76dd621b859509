/** Keeps both forms where the setting is written, behind a test of the model. */

import { isNothing, trace } from "../../analysis/backward/trace.js";
import { ancestry, runsWithItsStatement, statementOf } from "../../analysis/control.js";
import { dottedName } from "../../analysis/idioms.js";
import { bindingAt, bindingOf } from "../../analysis/names/bindings.js";
import { bindingNaming } from "../../analysis/names/calls.js";
import { isOverridden } from "../../analysis/names/overrides.js";
import { declaredShapes } from "../../analysis/names/types.js";
import {
  inSameFunction,
  inSameModule,
  scopeAround,
  isCutOffFromFile,
} from "../../analysis/places.js";
import { allOf, source, verbatim } from "../../edits/code.js";
import { isTypeChecked, writesLogic } from "../../edits/traits.js";
import type { Code } from "../../languages/core/edits.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import { enclosing, keyOf, someBelow, unwrap } from "../../languages/core/tree.js";
import { modelExpressions } from "../../scanner/models/model-set.js";
import { isWritten, modelSources } from "../../scanner/requests/request.js";
import { isOutOfView } from "../../scanner/requests/values.js";
import type { Run } from "../../scanner/run.js";
import type { ScannedSite } from "../../scanner/sites/sites.js";
import { isNonEmpty } from "../../util/non-empty.js";
import { modelTest } from "../adapter/model-test.js";
import type { Use } from "../assessment.js";
import { type Attachment, Draft, attach, isInline, omittedIn } from "../in-place/attachment.js";
import { type Rewrite, checkNoOrphans, draftAround, oldPinFor } from "../in-place/draft.js";
import { standsAt } from "../in-place/express.js";
import { mayBeZero, presenceTest } from "../in-place/presence.js";
import { checkExclusive } from "../in-place/proof.js";
import { adaptiveCopy } from "../in-place/setting.js";
import { writeAtSlot } from "../in-place/slot.js";
import { decline } from "../obstacle.js";

/** The adapter is the next way, so these reasons are never shown. */
const refuse = (): never => decline("model-open", "the code is not simple enough for a branch");

/** A name, a chain of members, or a read of the environment. */
function isPlainRead(expression: Expression): boolean {
  const node = unwrap(expression);
  if (node.kind === "access") return /^\D/.test(keyOf(node) ?? "") && isPlainRead(node.object);
  if (node.kind === "call") return /^(os\.)?(getenv|environ\.get)$/.test(dottedName(node.callee));
  return node.kind === "name" || node.kind === "self";
}

/** Whether reading it at the slot gives what the request gets, and cannot fail there alone. */
function holdsAtSlot(model: Expression, { slot, uses }: Attachment): boolean {
  if (statementOf(model) === statementOf(slot)) return true;
  const loopAround = (node: Node): Node | undefined =>
    ancestry(node).find(({ kind }) => kind === "loop");
  const places = [model, ...uses.map(({ request }) => request.root)];
  if (!standsAt(model, slot) || places.some((place) => loopAround(place) !== loopAround(slot)))
    return false;
  const node = unwrap(model);
  const field = node.kind === "access" ? bindingOf(node) : undefined;
  if (!field) return node.kind === "name" || node.end <= slot.start;
  const isInitial = (definition: Node): boolean => {
    const owner = enclosing(definition, "function");
    return !owner || bindingNaming(owner)?.name === "constructor";
  };
  const isGetter = field.definitions.some(
    ({ parent }) => parent?.kind === "declaration" && parent.value?.kind === "function",
  );
  return (
    field.definitions.length > 0 &&
    field.definitions.every(isInitial) &&
    !isGetter &&
    !isOverridden(field)
  );
}

function modelOf(attachment: Attachment): Expression {
  const { uses, dialect, slot } = attachment;
  const models = new Set(
    uses.flatMap(({ request }) => modelExpressions(request).map(({ node }) => node)),
  );
  const sources = uses.flatMap(({ request }) => modelSources(request));
  const [model] = models;
  if (!model || models.size > 1 || sources.some(isOutOfView) || !inSameFunction(model, slot))
    return refuse();
  // Where the library takes an object, only a declared string is sure to be the id itself.
  const isString = trace(model, [], uses[0].request.context).every((one) =>
    one.state === "value"
      ? one.node.kind === "literal"
      : isNothing(one) ||
        !!declaredShapes(one)?.every(
          (shape) => shape.kind === "named" && /^str(ing)?$/.test(shape.name),
        ),
  );
  const isId =
    !dialect.modelObjectKey ||
    isString ||
    !sources.some((one) => isWritten(one) && one.node === model);
  return isId && isPlainRead(model) && holdsAtSlot(model, attachment) ? model : refuse();
}

/** Where several arguments each need the test, it is made once, before their statement. */
function named(test: Code, { slot }: Attachment, draft: Draft): Code {
  const statement = statementOf(slot);
  const isUsed = (name: string): boolean =>
    !!bindingAt(slot, name) ||
    someBelow(scopeAround(slot), (node) => "name" in node && node.name === name);
  const name = ["adaptive", "use_adaptive"].find((one) => !isUsed(one));
  const isOwn =
    statement.parent?.kind === "block" && !(statement.kind === "return" && statement.implicit);
  if (!name || !isOwn || !runsWithItsStatement(slot)) return refuse();
  draft.edits.push({
    kind: "insert",
    side: "before",
    statement,
    code: [{ kind: "declaration", name, value: test }],
  });
  return verbatim(name);
}

/** Throws `Declined` unless the request is exclusive, and built in its send's function. */
export function branch(site: ScannedSite, uses: Use[], run: Run): Rewrite {
  const { node } = site.setting;
  const isSentHere = ({ request: { send, root, slot } }: Use): boolean =>
    !!send &&
    slot === uses[0]?.request.slot &&
    [root, send?.node ?? root].every(
      (place) => inSameModule(place, node) && inSameFunction(place, node),
    );
  if (!isNonEmpty(uses) || !writesLogic(node) || !uses.every(isSentHere)) return refuse();
  if (isCutOffFromFile(node)) refuse();
  const attachment = attach(site, uses, run);
  const { slot } = attachment;
  const { display } = run.policy;
  const isAnnotated =
    slot.kind === "entry" &&
    !isTypeChecked(slot) &&
    uses.some(({ request }) => request.route.types.length);
  if (
    !isInline(attachment) ||
    isAnnotated ||
    mayBeZero(attachment) ||
    (display && oldPinFor("display", attachment))
  )
    refuse();
  const supports: Code = {
    kind: "helper",
    helper: modelTest(run.policy),
    argument: source(modelOf(attachment)),
  };
  const present = presenceTest(attachment);
  const test = allOf([present, supports]) ?? supports;
  checkExclusive(site, run);

  const draft = new Draft(true);
  draft.test = omittedIn(slot.parent, attachment) ? named(test, attachment, draft) : test;
  const result = draftAround(attachment, draft, display);
  // Behind a name, the user's test no longer tells a type checker that the budget is a number.
  if (present && draft.test !== test && !result.effort) refuse();
  writeAtSlot(attachment, draft, adaptiveCopy(attachment, draft, display));
  checkNoOrphans(draft.edits);
  return { ...result, edits: draft.edits, notes: [], adaptiveAt: [] };
}
