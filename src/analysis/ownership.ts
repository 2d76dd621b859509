/** The one check that authorises an edit in place: whether every use of a value is in view. */

import type { Call, Expression, Node, RecordForm } from "../languages/core/forms.js";
import { keyOf, literalValue, someBelow, unwrap } from "../languages/core/tree.js";
import { memo } from "../util/memo.js";
import { type Source, isNothing, trace } from "./backward/trace.js";
import { NOWHERE } from "./context.js";
import { type Flow, type Touch, flowOf } from "./forward/flow.js";
import type { Route } from "./forward/route.js";
import { rootOf } from "./forward/variables.js";
import {
  dottedName,
  keywordArguments,
  lookupOf,
  mergedInto,
  methodCall,
  partsOf,
  plainArguments,
} from "./idioms.js";
import { assignmentTo, bindingOf } from "./names/bindings.js";
import { type Origin, originsOf } from "./names/origin.js";
import { setsFieldsByName } from "./names/overrides.js";
import { textOf } from "./names/program.js";
import { declaredTypeOf } from "./names/types.js";
import { type Key, isSameKey, keyFrom } from "./paths.js";

/** Tells the routes that end where the caller expects them to, such as at a send. */
type IsSink = (route: Route) => boolean;

const BUILTIN_READERS =
  /^(console\.\w+|print|puts|pp?|echo|printf|var_dump|print_r|error_log|repr|len|count|strlen|isset|empty|typeof|type|isinstance|hasattr|hash|id|bool|Boolean|sorted|Object\.(keys|hasOwn)|Array\.isArray|Buffer\.byteLength|process\.std(out|err)\.write|System\.(out|err)\.print\w*|Console\.Write\w*|Argument\w*Exception\.ThrowIf\w+|Rails\.logger\.\w+|Logger\.new\.\w+|LoggerFactory\.getLogger\.\w+)$/;
const READING_MODULES =
  /^(logging|loguru|structlog|pprint|rich|warnings|hashlib|(node:)?crypto|pino|winston|debug|loglevel|bunyan|consola|log4js|fmt|log|log\/slog|org\.slf4j|java\.util\.logging|go\.uber\.org\/zap|github\.com\/(rs\/zerolog|sirupsen\/logrus))($|[./])/;
/** Of modules whose other members give back what they are given. */
const READING_MEMBERS =
  /^(Illuminate\\Support\\Facades\\Log\.|(node:)?util\\(\w+\.)?(inspect|format|debuglog|is)\w*)/;

export function onlyReads(origin: Origin): boolean {
  if (origin.kind === "library")
    return (
      READING_MODULES.test(origin.module) ||
      READING_MEMBERS.test(`${origin.module}\\${origin.name}`)
    );
  return origin.kind === "global" && BUILTIN_READERS.test(origin.name);
}

/** PSR-3's and .NET's, which are handed in and so known only by their type. */
const LOGGER_TYPE = /(^|[.\\?])(LoggerInterface|ILogger)\b/;

function isOnLogger(call: Call): boolean {
  const object = methodCall(call)?.object;
  const type = object && declaredTypeOf(bindingOf(unwrap(object)));
  return !!type && LOGGER_TYPE.test(textOf(type));
}

/** `"%(key)s"` with a mapping, and `"{key}"` with its keywords. */
function readsKeysByFormat(call: Call): boolean {
  const [format] = plainArguments(call).map(literalValue);
  const isSpread = !!keywordArguments(call)?.members.some(({ kind }) => kind === "spread");
  return typeof format === "string" && (isSpread ? /\{\w/ : /%\(\w+\)/).test(format);
}

/** A builtin or a known logger: it neither keeps nor changes what it is given. */
export const isHarmless = memo((call: Call): boolean => {
  if (readsKeysByFormat(call)) return false;
  if (isOnLogger(call)) return true;
  const origins = originsOf(call.callee);
  return origins.length > 0 && origins.every(onlyReads);
});

/** Whether nothing comes of the value on this route. */
export function isIdle({ end }: Route): boolean {
  return end.kind === "unused" || (end.kind === "argument" && isHarmless(end.call));
}

/** The routes on which the value gets out of view. With none, it is exclusive. */
export function escapesOf({ routes }: Flow, isSink: IsSink): Route[] {
  return routes.filter((route) => !isIdle(route) && !isSink(route));
}

/** Where the route was last seen. */
export function lastSeen({ steps, end }: Route): Node | undefined {
  return "call" in end ? end.call : steps.at(-1)?.node;
}

const nearbyFlowOf = memo((record: RecordForm) => flowOf(record, "near"));

function isFrozen(node: Node): boolean {
  const { parent } = node;
  if (parent?.kind === "wrapper") return parent.role === "const" || isFrozen(parent);
  if (parent?.kind === "call") return dottedName(parent.callee) === "Object.freeze";
  if (parent?.kind === "declaration") return /^[\w\s]*\benum\b/.test(textOf(parent));
  return parent?.kind === "entry" && !!parent.parent && isFrozen(parent.parent);
}

/** The records that a value was read from, each with its key. */
function containersOf({ trail }: Source): { record: RecordForm; key: Key }[] {
  return trail.flatMap((step) =>
    step.kind === "entry" && step.parent?.kind === "record" && !isFrozen(step.parent)
      ? [{ record: step.parent, key: keyFrom(step.key) }]
      : [],
  );
}

/** Whether the steps lead to a copy, so that what happens there does not show in the original. */
function leadsToCopy(steps: Route["steps"]): boolean {
  return steps.some(({ node, path }, at) => {
    const from = steps[at - 1]?.node.parent;
    const copies = from?.kind === "spread" || (node.kind === "call" && !!partsOf(node));
    return copies && !path.length;
  });
}

function objectWritten({ node }: Touch): Expression | undefined {
  const object = node.kind === "call" ? mergedInto(node) : undefined;
  return object && object.kind !== "spread" ? object : lookupOf(node)?.object;
}

function writesKey(touch: Touch, key: Key): boolean {
  const { node, path, writes, steps } = touch;
  if (!writes || path.length || node.kind === "entry" || leadsToCopy(steps)) return false;
  if (node.kind !== "call" || !mergedInto(node))
    return typeof touch.key !== "string" || isSameKey(touch.key, key);
  return plainArguments(node)
    .filter((part) => part !== mergedInto(node))
    .some((part) => !trace(part, [key], NOWHERE).every(isNothing));
}

/** An object's own method writes to it as `this`. */
function writesItself(record: RecordForm, key: Key): boolean {
  const writes = (node: Node): boolean =>
    node.kind === "access" &&
    node.object.kind === "self" &&
    isSameKey(keyOf(node), key) &&
    !!assignmentTo(node);
  return record.members.some(
    ({ value }) =>
      value.kind === "function" && (someBelow(value, writes) || setsFieldsByName(value)),
  );
}

/** Whether code in view writes the source's key under a name that tracing did not pass. */
export function isWrittenAside(source: Source): boolean {
  const passed = new Set(source.trail.map(bindingOf));
  return containersOf(source).some(
    ({ record, key }) =>
      writesItself(record, key) ||
      nearbyFlowOf(record).touches.some((touch) => {
        const object = writesKey(touch, key) ? objectWritten(touch) : undefined;
        const variable = object && rootOf(unwrap(object))?.binding;
        return !!object && !(variable && passed.has(variable));
      }),
  );
}

/** The routes by which code out of view gets hold of the record itself, and so could change it. */
export function exposuresOf(record: RecordForm, isSink: IsSink): Route[] {
  return escapesOf(nearbyFlowOf(record), isSink).filter(
    ({ steps, end }) => end.kind !== "unread" && end.kind !== "compared" && !leadsToCopy(steps),
  );
}

/** The same for every record that the source was read from. */
export function exposuresBehind(source: Source, isSink: IsSink): Route[] {
  return containersOf(source).flatMap(({ record }) => exposuresOf(record, isSink));
}
