/** Whether the code and the types that a request passes through would take the new keys. */

import type { Node } from "../languages/core/forms.js";
import { dottedName, isSerialiser, partsOf } from "../analysis/idioms.js";
import { importBehind } from "../analysis/names/imports.js";
import { isSameKey } from "../analysis/paths.js";
import { moduleOf, programOf } from "../analysis/names/program.js";
import { isBystander } from "../scanner/receivers.js";
import type { Request } from "../scanner/requests.js";
import type { Declared } from "../analysis/forward/route.js";
import { descend, shapesOf } from "../analysis/names/types.js";
import { Declined } from "./assessment.js";
import { type Attachment, effortKeys } from "./attachment.js";
import { displayFor } from "./setting.js";
import { admitsAdaptive } from "./setting-types.js";

const SENDS_AS_IS = /fetch|post|put|request|send|axios|http|json|write|invoke|got\b|ky\b/i;
const VALIDATES = /(^|\.)((safeP|p)arse(Async)?|\w*[vV]alidate\w*|pick)$/;
const KNOWN_TYPES =
  /anthropic|claude|^ai$|ai-sdk|langchain|aws-sdk|smithy|mypy_boto3|typing|collections|pydantic_ai|type-fest|axios|^node:/;

function isThirdParty(module: string, from: Node): boolean {
  return !/^(\.|[@~#$]\/)/.test(module) && !programOf(from).imported(module, moduleOf(from));
}

export function checkReceiver({
  dialect,
  confirmed,
  receiver,
  root,
  route,
  dismantled,
}: Request): void {
  if (dialect.unconfirmed) throw new Declined(dialect.unconfirmed);
  if (dismantled)
    throw new Declined(
      "the code that receives it passes on only the keys that it knows; give effort a place there",
    );
  if (confirmed) return;
  if (
    root.kind === "record" &&
    root.typeName &&
    !/^(map\[|(\w+\.)*(Map|Dictionary|JsonObject)\b)/.test(root.typeName)
  ) {
    throw new Declined(`${root.typeName} has no known place for effort; add one and set it`);
  }
  const call = root.parent?.kind === "call" ? root.parent : undefined;
  const name = dottedName((call ?? receiver)?.callee ?? root);
  const keywords =
    root.kind === "record" && root.notation === "arguments" && call && !partsOf(call);
  if (keywords && dialect.thinking.length === 1)
    throw new Declined(`it is a keyword argument of ${name}, which may refuse or drop the effort`);
  if (receiver && VALIDATES.test(name))
    throw new Declined(`it is checked by ${name}, which may refuse or drop the new keys`);
  const serialised = route.steps.some(({ node }) => node.kind === "call" && isSerialiser(node));
  if (!receiver || serialised || dialect.thinking.length !== 1) return;
  const module = importBehind(receiver.callee)?.module;
  if (
    module &&
    isThirdParty(module, receiver) &&
    !SENDS_AS_IS.test(name) &&
    !isBystander(receiver)
  ) {
    throw new Declined(`it is given to ${name} of ${module}, which may refuse or drop the effort`);
  }
}

export function checkType({ type, path }: Declared, attachment: Attachment): void {
  const { dialect } = attachment;
  if (!isSameKey(path.at(-1), dialect.thinking.at(-1))) return;
  const holders = descend(shapesOf(type), path.slice(0, -1));
  const foreign = holders.some(
    (shape) =>
      shape.kind === "named" &&
      shape.from &&
      !KNOWN_TYPES.test(shape.from) &&
      isThirdParty(shape.from, shape.node),
  );
  const declaring = holders.filter(
    (shape) =>
      (shape.kind === "record" && shape.fields.some(({ name }) => isSameKey(name, path.at(-1)))) ||
      (shape.kind === "open" && shape.values),
  );
  const effort = descend(holders, effortKeys(dialect));
  const fits =
    admitsAdaptive(descend(declaring, path.slice(-1)), !!displayFor(attachment)) &&
    effort.some(({ kind }) => kind !== "missing");
  const confirmed = attachment.uses.every(({ request }) => request.confirmed);
  if ((declaring.length && !fits) || (foreign && !confirmed)) {
    throw new Declined(
      `its declared type (${attachment.run.locate(type)}) has no place for adaptive thinking or effort; add them there and run again`,
    );
  }
}
