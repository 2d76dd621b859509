/** The ways out of a project that are no known send, and that no adapter can stand in. */

import { trace, traceWritten } from "../../analysis/backward/trace.js";
import { NOWHERE } from "../../analysis/context.js";
import { flowOf } from "../../analysis/forward/flow.js";
import type { Route } from "../../analysis/forward/route.js";
import { withFreshFuel, withinSteps } from "../../analysis/fuel.js";
import { dottedName, isBuiltinMethod } from "../../analysis/idioms.js";
import { originsOf } from "../../analysis/names/origin.js";
import { homeOf, moduleOf, programOf } from "../../analysis/names/program.js";
import { isIdle, onlyReads } from "../../analysis/ownership.js";
import type { Call, Expression, Node } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { walk } from "../../languages/core/tree.js";
import { allExtensionsOf } from "../../languages/formats.js";
import { escapePattern } from "../../util/escape-pattern.js";
import { memo } from "../../util/memo.js";
import { isWritten } from "../requests/request.js";
import { isOutOfView } from "../requests/values.js";
import { sendOn } from "../sends/find.js";
import { entryOf } from "./settings.js";
import type { ScannedSite } from "./sites.js";

/** Libraries that hold, copy, check or record a value, and send nothing to a model. */
const PLUMBING =
  /^(node:.*|fs|events|react|vue|svelte.*|zod.*|lodash.*|remeda|ramda|es-toolkit.*|deepmerge|immer|effect|rxjs|electron(-store|-log)?|zustand|jotai|redux|@reduxjs|p-\w+|async-retry|typing\w*|dataclasses|copy|functools|itertools|collections|asyncio|concurrent|threading|multiprocessing|pandas|numpy|tqdm|queue|contextlib|inspect|json|orjson|yaml|pickle|os|time|pydantic|attrs?|tenacity|backoff|anyio|fastcore|toolz|tiktoken|context|errors|reflect|maps|slices|sync|strings|bytes|encoding|java\.(util|lang)|Illuminate\\Support|System|.*(opentelemetry|sentry|datadog|ddtrace|logfire).*)($|[./])/;

const WRITES_A_FILE = /^(Files?\.\w+|file_put_contents)$/;

/** Clients that speak to one other vendor's models alone. */
const OTHERS_CLIENT =
  /^(@langchain\/|langchain_)?(google[-_.]gen\w+|@google\/gen|@?mistralai|cohere|groq|ollama|deepseek|xai)/;

function unknownLibraryOf(callee: Expression): string | undefined {
  const library = originsOf(callee).find((one) => one.kind === "library" && !onlyReads(one));
  const module = library?.kind === "library" ? library.module : undefined;
  return module && !PLUMBING.test(module) && !OTHERS_CLIENT.test(module) ? module : undefined;
}

/** The calls that hand the setting to a library which may send it. */
export function handoffsOf({ escapes }: ScannedSite): { call: Call; module: string }[] {
  return escapes.flatMap(({ end }) => {
    if (end.kind !== "argument") return [];
    const module = unknownLibraryOf(end.call.callee);
    return module ? [{ call: end.call, module }] : [];
  });
}

/** An object that is handed in is the project's own only if some file defines such a method. */
function leavesProject(call: Call): boolean {
  const origins = originsOf(call.callee);
  if (origins.some(({ kind }) => kind === "library")) return !!unknownLibraryOf(call.callee);
  if (isBuiltinMethod(call) || WRITES_A_FILE.test(dottedName(call.callee))) return false;
  const name = dottedName(call.callee).split(".").at(-1) ?? "";
  const definition = new RegExp(String.raw`(?<![.>\w])${escapePattern(name)}\b\??\s*[(<:=,)]`);
  const { project } = programOf(call);
  const { module, file } = homeOf(call);
  return !project
    .filesMentioning(name, allExtensionsOf(module.language.name), file.path)
    .some((path) => definition.test(project.readText(path) ?? ""));
}

const STEPS = 5000;

const holds = (request: Expression, key: string): boolean =>
  traceWritten(request, [key], NOWHERE).some(isWritten);

/** The call at the end of the route, if that gives a whole request to a client that is not known. */
function unknownSendOn(route: Route): Call | undefined {
  const { end, steps } = route;
  if (end.kind !== "argument" || isIdle(route)) return undefined;
  const request = steps.at(-1)?.node;
  const isWhole = !!request && holds(request, "model") && holds(request, "messages");
  return isWhole && !sendOn(route) && leavesProject(end.call) ? end.call : undefined;
}

const FRAMEWORK_CLASS = /\bChat(Anthropic|Bedrock)\w*/;

const mayHoldUnknownSend = (text: string): boolean =>
  (/\bthinking["']?\s*[:=,]|[{,(]\s*(\.\.\.|\*\*)[\w(]/.test(text) &&
    /\bmessages["']?\s*[:=,]/.test(text)) ||
  (FRAMEWORK_CLASS.test(text) && /\bclass\s/.test(text));

const mayHoldUnknownSendToClaude = (text: string): boolean =>
  /anthropic|claude|thinking/i.test(text) && mayHoldUnknownSend(text);

/** Subclasses of a framework's model, and unknown clients whose `thinking` comes from out of view. */
const unknownSendsIn = memo((module: Module): Expression[] => {
  const sendsAt = (node: Node): Expression[] => {
    if (node.kind === "class")
      return node.heritage.filter((base) =>
        originsOf(base).some(({ kind, name }) => kind === "library" && FRAMEWORK_CLASS.test(name)),
      );
    const isRequest = node.kind === "record" && entryOf(node, "messages") && entryOf(node, "model");
    if (!isRequest) return [];
    const calls = flowOf(node, "near").routes.flatMap((route) => unknownSendOn(route) ?? []);
    const isOpen = calls.length > 0 && trace(node, ["thinking"], NOWHERE).some(isOutOfView);
    return isOpen ? calls.map(({ callee }) => callee) : [];
  };
  const found: Expression[] = [];
  walk(module.body, (node) => {
    if (node.kind === "class" || node.kind === "record")
      found.push(...(withFreshFuel(() => withinSteps(STEPS, () => sendsAt(node))) ?? []));
  });
  return found;
});

/** What may send a setting whose route is lost, beside the sends that are known. */
export function unknownSendOf({ setting, escapes, sends }: ScannedSite): Expression | undefined {
  const reached = escapes.map((route) => withinSteps(STEPS, () => unknownSendOn(route)));
  // Where its way to Claude is known, a client in a file that is silent on both is another provider's.
  const test = sends.size ? mayHoldUnknownSendToClaude : mayHoldUnknownSend;
  const program = programOf(setting.node);
  const extensions = allExtensionsOf(moduleOf(setting.node).language.name);
  return (
    reached.find(Boolean)?.callee ??
    program.project
      .filesPassing(test, extensions, homeOf(setting.node).file.path, "packages")
      .flatMap((path) => program.open(path)?.modules ?? [])
      .flatMap(unknownSendsIn)[0]
  );
}
