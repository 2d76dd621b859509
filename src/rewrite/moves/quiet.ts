/** Keeps a request that did not think as near to that as its new model allows. */

import { trace } from "../../analysis/backward/trace.js";
import { flowOf } from "../../analysis/forward/flow.js";
import { refuel } from "../../analysis/fuel.js";
import { dottedName } from "../../analysis/idioms.js";
import { moduleOf } from "../../analysis/names/program.js";
import { exposuresBehind } from "../../analysis/ownership.js";
import { isSameKey } from "../../analysis/paths.js";
import { type Path, isOption } from "../../dialects/dialect.js";
import { entry, record, value } from "../../edits/code.js";
import type { Code, Edit } from "../../languages/core/edits.js";
import type { RecordForm } from "../../languages/core/forms.js";
import { keyOf, unwrap } from "../../languages/core/tree.js";
import type { Model } from "../../models/catalogue.js";
import { isApiId } from "../../models/platform.js";
import { oldPinAt } from "../../scanner/pins.js";
import { type Member, modelsOf } from "../../scanner/models/models.js";
import { narrowedTo, thinkingCases } from "../../scanner/requests/cases.js";
import { destinationsOf } from "../../scanner/requests/destinations.js";
import { doubtsAbout } from "../../scanner/requests/doubts.js";
import { type Request, isWritten, written } from "../../scanner/requests/request.js";
import { isOutOfView } from "../../scanner/requests/values.js";
import type { Run } from "../../scanner/run.js";
import { sendOn } from "../../scanner/sends/find.js";
import { entryOf } from "../../scanner/sites/settings.js";
import { fileHidingNames } from "../hidden-names.js";
import { PLAIN_TYPE } from "../in-place/declared-types.js";
import { Declined, attempt } from "../obstacle.js";

/** The model that an id of the request becomes, if it moves. */
type MovedTo = (request: Request, member: Member) => Model | undefined;

/** The libraries that put an effort on the wire as it is given. */
const PASSING_ON = new Set(["sdk", "body", "converse", "invoke-model", "ai-sdk"]);

const startsToThink = (from: Model | undefined, to: Model | undefined): boolean =>
  from?.noThinkingField === "off" && to?.noThinkingField === "adaptive";

const mayBeSet = (request: Request, path: Path): boolean =>
  written(request, path, true).some((one) => isWritten(one) || isOutOfView(one));

/** Adds the value under the path, inside the records that are already on the way. */
function addUnder(
  request: Request,
  holder: RecordForm,
  path: Path,
  code: Code,
  depth = 0,
): Edit | undefined {
  const [key = "", ...rest] = path.slice(depth);
  const existing = entryOf(holder, key);
  const inner = existing && unwrap(existing.value);
  if (inner?.kind === "record" && rest.length)
    return addUnder(request, inner, path, code, depth + 1);
  if (mayBeSet(request, path.slice(0, depth + 1))) return undefined;
  const isLimit = (name: string | undefined): boolean =>
    !!request.dialect.limit?.some(([first]) => isSameKey(first, name));
  const limit = holder.members.find((one) => one.kind === "entry" && isLimit(keyOf(one)));
  const nested = rest.reduceRight((within, name) => record([entry(name, within)]), code);
  return {
    kind: "add",
    record: holder,
    after: limit ?? holder.members.at(-1),
    members: [entry(key, nested)],
  };
}

/** A typed SDK names its classes after a setting's constructor, so this stands in for one. */
function typedEffort({ dialect: { typed }, send }: Request, holder: RecordForm): Code | undefined {
  const [, alias = "", beta = ""] =
    /^(.*[.:])?(Beta)?Message\w*Params$/.exec(holder.typeName ?? "") ?? [];
  const isBeta = beta !== "" || /\.Beta\./.test(send ? dottedName(send.node) : "");
  const typeName = `${alias}${isBeta ? "Beta" : ""}ThinkingConfigDisabled`;
  const node: RecordForm = {
    ...holder,
    typeName,
    members: [],
    notation: "literal",
    parent: holder.members[0],
  };
  if (isOption(typed) || fileHidingNames(typed, holder)) return undefined;
  return typed?.effortHolder("low", { type: "disabled", node, key: "thinking" }, moduleOf(holder));
}

function quietEdit(
  request: Request,
  holder: RecordForm,
  models: Model[],
  run: Run,
): Edit | undefined {
  const { dialect, root } = request;
  const { library, effort, thinking, otherEfforts = [] } = dialect;
  const isInline = holder === unwrap(root);
  const isAiSdk = dialect.adapter === "ai-sdk";
  const isFit =
    PASSING_ON.has(dialect.adapter ?? "") &&
    !dialect.unconfirmed &&
    // Each of the AI SDK's providers has its own options, and the usual dialect is Anthropic's.
    (!isAiSdk || modelsOf(request, run).members.every(({ id }) => isApiId(id))) &&
    !doubtsAbout(request, run.policy.catalogue).length &&
    !oldPinAt(root, library) &&
    ![effort, ...otherEfforts].some((path) => mayBeSet(request, path));
  if (!isFit) return undefined;

  const isTyped = holder.notation === "builder" || !PLAIN_TYPE.test(holder.typeName ?? "dict");
  const { fieldsInScope, keysByIndex } = moduleOf(holder).language;
  if (isTyped || (dialect.typed && fieldsInScope && !keysByIndex)) {
    const code = typedEffort(request, holder);
    return code && addUnder(request, holder, effort.slice(0, -1), code);
  }
  const text = (word: string): Code => value(word, undefined, !isInline);
  return !isAiSdk && models.every(({ disabled }) => disabled === "ok" || disabled === "up-to-high")
    ? addUnder(request, holder, [...thinking, "type"], text("disabled"))
    : addUnder(request, holder, effort, text("low"));
}

/** The record goes to this send alone, and no type of the project's own lists its keys. */
function isOwnRecord(request: Request, holder: RecordForm): boolean {
  // Where the method is handed in, other sends make the same call.
  if (request.isLost || request.send?.context?.frames.size) return false;
  if (holder === unwrap(request.root)) return true;
  const hasOwnType = flowOf(holder).routes.some(({ types }) =>
    types.some(
      ({ type }) =>
        type.shape !== "open" && !(type.shape === "reference" && /Params/.test(type.name)),
    ),
  );
  return !hasOwnType && !!destinationsOf(holder, [])?.every(({ send }) => send === request.send);
}

interface Quieting {
  edits: Edit[];
  /** On some path it had no thinking, and will think as the new model does by default. */
  startsThinking: boolean;
}

function quietingOf(request: Request, movedTo: MovedTo, run: Run): Quieting {
  const quieting: Quieting = { edits: [], startsThinking: false };
  for (const source of trace(request.root, [], request.context)) {
    const own = source.node === request.root ? request : narrowedTo(request, source);
    const { open, members, sources, isAssumed } = modelsOf(own, run);
    const moved = members.flatMap((member) => {
      const next = movedTo(request, member);
      return next && startsToThink(member.model, next) ? [next] : [];
    });
    const cases = thinkingCases(own).map(({ type }) => type);
    if (!cases.includes("absent") || (!moved.length && (members.length || !open))) continue;
    const { node } = source;
    const isProven =
      !open &&
      !isAssumed &&
      moved.length === members.length &&
      cases.every((type) => type === "absent") &&
      !sources.some((one) => exposuresBehind(one, (route) => !!sendOn(route)).length);
    const edit =
      isProven &&
      node.kind === "record" &&
      isOwnRecord(request, node) &&
      quietEdit(own, node, moved, run);
    if (edit) quieting.edits.push(edit);
    else quieting.startsThinking = true;
  }
  return quieting;
}

export function keepQuiet(request: Request, movedTo: MovedTo, run: Run): Quieting {
  const { send } = request;
  if (!send || /count_?tokens/i.test(dottedName(send.node)))
    return { edits: [], startsThinking: false };
  const result = attempt(() => (refuel(), quietingOf(request, movedTo, run)));
  return result instanceof Declined ? { edits: [], startsThinking: true } : result;
}
