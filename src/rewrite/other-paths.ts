/** A request that moves to a new model also moves on the paths where it has no manual thinking. */

import type { Path } from "../dialects/dialect.js";
import type { Model } from "../models/catalogue.js";
import { conditionsOf } from "../analysis/control.js";
import { isWritten } from "../scanner/requests.js";
import { framesOn } from "../analysis/forward/route.js";
import { type Source, isNothing, traceWritten } from "../analysis/backward/trace.js";
import type { Use } from "./assessment.js";
import { conditionsBeyondRequest } from "./routes.js";
import { SAMPLING_KEYS } from "./sampling-values.js";
import { constantsAt, originsOf } from "./sources.js";

/** What the new model would reject there, if anything. */
export function rejectedOnOtherPaths({ request, site }: Use, model: Model): string | undefined {
  const { root, dialect, route } = request;
  const context = framesOn(route);
  const own = conditionsBeyondRequest(request);
  const replaced = site.flow.overwrites.length > 0;
  if (!own.length && !replaced) return undefined;

  const isElsewhere = (source: Source): boolean =>
    isWritten(source) &&
    (replaced || !own.every((condition) => conditionsOf(source.node).includes(condition)));
  const sourcesAt = (path: Path): Source[] => traceWritten(root, path, context).filter(isElsewhere);
  const mayBe = (path: Path, ...values: string[]): boolean =>
    sourcesAt(path).some((source) =>
      constantsAt(source)?.some((one) => values.includes(String(one))),
    );

  if (model.disabled === "rejected" && mayBe([...dialect.thinking, "type"], "disabled"))
    return "disabled thinking";
  if (
    model.forcedToolChoice === "rejected" &&
    dialect.toolChoice &&
    mayBe([...dialect.toolChoice, "type"], "any", "tool")
  )
    return "a forced tool_choice";
  if (model.sampling !== "non-default-rejected") return undefined;
  const isSent = (source: Source): boolean => !originsOf(source).every(isNothing);
  return SAMPLING_KEYS.find((key) => dialect.sampling[key].flatMap(sourcesAt).some(isSent));
}
