/** The clues that an HTTP body is Claude's. */

import { inSubclasses } from "../../analysis/backward/subclasses.js";
import { providerOf, trace, traceWritten } from "../../analysis/backward/trace.js";
import { type Context, NEARBY, NOWHERE, localIn } from "../../analysis/context.js";
import { withinSteps } from "../../analysis/fuel.js";
import { dottedName, lookupOf, plainArguments } from "../../analysis/idioms.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import type { Call, Expression, Node } from "../../languages/core/forms.js";
import { enclosing, keyOf, unwrap } from "../../languages/core/tree.js";
import { nearestNames } from "../../project/paths.js";
import { OTHER_VENDOR } from "../../project/vendors.js";
import { memo } from "../../util/memo.js";
import type { Send } from "./send.js";
import { CLAUDES_ENDPOINT, urlsOf } from "./urls.js";

/** A URL that shows a path, and not one of Claude's. */
const OTHER_ENDPOINT = /^(?![^]*(messages|invoke|rawPredict))(|v\d\w*|[^]*\n|\w+:\/\/[^/]+)\/\w/;

export const namesEndpoint = memo((node: Node): boolean => CLAUDES_ENDPOINT.test(textOf(node)));

/** A clue is worth only so much work. A site finds its sends by its own route, without one. */
const STEPS_FOR_A_CLUE = 3000;
const isEvident = (clue: () => boolean): boolean => withinSteps(STEPS_FOR_A_CLUE, clue) ?? false;

const isClaudes = (url: string): boolean => CLAUDES_ENDPOINT.test(url);
const isOthers = (url: string): boolean => !isClaudes(url) && OTHER_ENDPOINT.test(url);

/** A base class may leave its URL to a subclass for each provider. */
const hasClaudesSubclass = (call: Call): boolean =>
  plainArguments(call)
    .slice(0, 1)
    .flatMap((url) => trace(url, [], NOWHERE))
    .flatMap(inSubclasses)
    .some(({ node }) => isClaudes(textOf(node)));

/** A helper whose other callers give it another API's URL is not Claude's alone. */
const goesToClaude = memo((call: Call): boolean =>
  isEvident(() => {
    // Most calls show their path, which spares a search for the host.
    if (urlsOf(call, localIn(NOWHERE)).some(isOthers)) return false;
    const urls = urlsOf(call, NOWHERE);
    return urls.length ? urls.some(isClaudes) && !urls.some(isOthers) : hasClaudesSubclass(call);
  }),
);

/** A route of the project's own. One that ends as an API's does is a proxy, which passes all keys on. */
const OWN_ROUTE =
  /^(?![^]*(messages|invoke|converse|rawPredict|completions))(https?:\/\/(localhost|127\.0\.0\.1)(:\d+)?\/|\n?\/(api|\.netlify)\/)[^\n]+$/;

/** The server reads the keys that it knows, so the request has not left the project's code. */
export const goesToOwnServer = memo((call: Call): boolean =>
  isEvident(() => {
    // A client may have a base URL, but `fetch` has only its page's.
    const base = dottedName(call.callee) === "fetch" ? "http://localhost/" : "/";
    return urlsOf(call, NEARBY).some((url) => OWN_ROUTE.test(url.replace(/^\//, base)));
  }),
);

export const goesElsewhere = (call: Call): boolean =>
  goesToOwnServer(call) || isEvident(() => urlsOf(call, NEARBY).some(isOthers));

/** A provider's folder often keeps its base URL and headers in one file, and its calls in others. */
export function isProvidersMessages(node: Node): boolean {
  const folders = moduleOf(node).path.split(/[\\/]/).slice(-4);
  const code =
    folders.some((name) => /^(anthropic|claude)/i.test(name)) && enclosing(node, "function");
  return !!code && /(\(\s*|, )["']\/?messages["'],/.test(textOf(code));
}

/** Whether the code at this place speaks to Claude, whatever body it is given. */
export function isClaudesPlace(node: Node, call: Call | undefined): boolean {
  const module = moduleOf(node);
  const isOwnFile = /anthropic|claude|bedrock/i.test(nearestNames(module.path));
  // A script may give the URL in one statement and the body in another.
  const outermost = OTHER_VENDOR.test(module.text) ? (call ?? node) : module.body;
  return (
    namesEndpoint(enclosing(node, "function") ?? outermost) ||
    isProvidersMessages(node) ||
    (isOwnFile && namesEndpoint(module.body)) ||
    (!!call && goesToClaude(call))
  );
}

/** An item, or a write under a computed key, stands for any key, and so is a clue to none. */
function namesKey(body: Expression, key: string, context = NOWHERE): boolean {
  return traceWritten(body, [key], context).some((source) => {
    const provider = providerOf(source);
    const keyed = provider?.kind === "assignment" ? lookupOf(unwrap(provider.target)) : provider;
    const { parent } = source.node;
    const isItem = parent?.kind === "call" && /\.(append|push)$/.test(dottedName(parent.callee));
    return source.state === "value" && (keyed ? keyOf(keyed) !== undefined : !isItem);
  });
}

export const showsRequestKey = memo((context: Context) =>
  memo((body: Expression): boolean =>
    ["model", "thinking", "anthropic_version"].some((key) =>
      isEvident(() => namesKey(body, key, context)),
    ),
  ),
);

/** Whether the body shows that it is for Claude, or is at a place that is. */
export function hasClue({ root, call }: Send & { root: Expression }): boolean {
  const states = (key: string): string[] =>
    traceWritten(root, [key], NOWHERE).map(({ state }) => state);
  const [model, messages] = [states("model"), states("messages")];
  const mayHold = (found: string[]): boolean => found.some((state) => state !== "absent");
  if (namesKey(root, "anthropic_version")) return true;
  if (model.includes("value") && namesKey(root, "thinking")) return true;
  // A JSON tree's own methods may add the messages.
  const hasLimit = (): boolean => namesKey(root, "max_tokens") && !namesKey(root, "prompt");
  const isWritten = model.includes("value") && (mayHold(messages) || hasLimit());
  const isClaudesId = ({ node }: { node: Node }): boolean =>
    node.kind === "literal" && /claude/i.test(String(node.value));
  const ids = isWritten ? trace(root, ["model"], NOWHERE) : [];
  if (ids.some(isClaudesId) || isEvident(() => ids.flatMap(inSubclasses).some(isClaudesId)))
    return true;
  const isSent = isWritten || (!!call && mayHold(messages) && mayHold(model));
  return isSent && isClaudesPlace(root, call);
}
