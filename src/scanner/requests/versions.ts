/** What a request's client, or the version of the API that it names, refuses on every model. */

import { trace, traceWritten } from "../../analysis/backward/trace.js";
import { type Context, NOWHERE } from "../../analysis/context.js";
import { evidentConstants } from "../../analysis/evaluate/evaluate.js";
import { plainArguments } from "../../analysis/idioms.js";
import { assignmentTo } from "../../analysis/names/bindings.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import type { Path } from "../../dialects/dialect.js";
import type { Expression, Node } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { isPinnedAtLeast } from "../pins.js";
import { type Request, isWritten } from "./request.js";
import { constantsAt } from "./values.js";

const FIRST_WITHOUT_SAMPLING = "2026-10-21";

const HEADER = "anthropic-version";
const DATE = /^\d{4}-\d\d-\d\d$/;

function versionsIn(calls: Node[], keys: string[], context: Context): string[] {
  return calls
    .flatMap((call) => (call.kind === "call" ? plainArguments(call) : []))
    .flatMap((options) => keys.flatMap((key) => traceWritten(options, [key, HEADER], context)))
    .filter(isWritten)
    .flatMap((source) => constantsAt(source) ?? [])
    .map(String)
    .filter((version) => DATE.test(version));
}

/** What an entry, an assignment or a setter's call gives the header that is named here. */
function valueBeside({ parent }: Node): Expression | undefined {
  if (parent?.kind === "access") return assignmentTo(parent)?.value;
  return parent?.kind === "call"
    ? plainArguments(parent)[1]
    : parent?.kind === "entry"
      ? parent.value
      : undefined;
}

/** Every raw request needs the header, so a file's only version is that of all its requests. */
function soleVersionIn({ body }: Module): string[] {
  const versions = (body.nodes ?? [])
    .filter((node) => node.kind === "literal" && node.value === HEADER)
    .map(valueBeside)
    .flatMap((value) => (value && evidentConstants(value, NOWHERE)) ?? [undefined])
    .map(String);
  return new Set(versions).size === 1 ? versions.filter((one) => DATE.test(one)) : [];
}

function versionsOf({ dialect: { adapter }, send, root, context }: Request): string[] {
  if (!send?.call) return [];
  if (adapter === "sdk") {
    const clients = moduleOf(root).text.includes(HEADER) ? trace(send.node, [], context) : [];
    return versionsIn(
      clients.map(({ node }) => node),
      ["default_headers", "defaultHeaders"],
      context,
    );
  }
  if (adapter !== "body") return [];
  const own = versionsIn([send.call], ["headers"], context);
  const hasOwn = send.call.args.some((one) => /\bheaders\b/i.test(textOf(one)));
  return own.length || hasOwn ? own : soleVersionIn(moduleOf(send.call));
}

/** The name of what refuses a sampling key at this path, if anything does. */
export function samplingRefuser(request: Request, path: Path): string | undefined {
  const { dialect, root } = request;
  const { library, refusesSamplingSince: since } = dialect;
  if (library && since && path.length === 1 && isPinnedAtLeast(root, library, since))
    return `From version ${since} on, ${library.name}`;
  const version = versionsOf(request).find((one) => one >= FIRST_WITHOUT_SAMPLING);
  return version === undefined ? undefined : `API version ${version}`;
}
