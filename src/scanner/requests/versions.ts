/** What a request's client, or the version of the API that it names, refuses on every model. */

import { traceWritten } from "../../analysis/backward/trace.js";
import { plainArguments } from "../../analysis/idioms.js";
import type { Path } from "../../dialects/dialect.js";
import { isPinnedAtLeast } from "../pins.js";
import { type Request, isWritten } from "./request.js";
import { constantsAt } from "./values.js";

const FIRST_WITHOUT_SAMPLING = "2026-10-21";

/** The name of what refuses a sampling key at this path, if anything does. */
export function samplingRefuser(request: Request, path: Path): string | undefined {
  const { dialect, send, root, context } = request;
  const { library, refusesSamplingSince: since } = dialect;
  if (library && since && path.length === 1 && isPinnedAtLeast(root, library, since))
    return `From version ${since} on, ${library.name}`;
  const versions = (send?.call && dialect.adapter === "body" ? plainArguments(send.call) : [])
    .flatMap((argument) => traceWritten(argument, ["headers", "anthropic-version"], context))
    .filter(isWritten)
    .flatMap((source) => constantsAt(source) ?? []);
  const version = versions.find(
    (one) =>
      typeof one === "string" && /^\d{4}-\d\d-\d\d$/.test(one) && one >= FIRST_WITHOUT_SAMPLING,
  );
  return version === undefined ? undefined : `API version ${version}`;
}
