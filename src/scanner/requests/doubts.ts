/** Signs that a request would not take its dialect's adaptive spelling. */

import { providerOf } from "../../analysis/backward/trace.js";
import { flowOf } from "../../analysis/forward/flow.js";
import { callOn, methodCall } from "../../analysis/idioms.js";
import { homeOf } from "../../analysis/names/program.js";
import type { Doubt, Path, RequestInView } from "../../dialects/dialect.js";
import type { Call } from "../../languages/core/forms.js";
import { keyOf, unwrap } from "../../languages/core/tree.js";
import { extensionsOf } from "../../languages/formats.js";
import type { Catalogue } from "../../models/catalogue.js";
import { modelSetOf } from "../models/model-set.js";
import type { Run } from "../run.js";
import type { Send } from "../sends/send.js";
import { urlsOf } from "../sends/urls.js";
import { entryOf } from "../sites/settings.js";
import { type Request, isWritten, written } from "./request.js";
import { constantsAt } from "./values.js";

export function doubtsAbout(request: Request, catalogue: Catalogue): Doubt[] {
  const { send, context, dialect } = request;
  const sourcesAt = (path: Path) => written(request, path).filter(isWritten);
  const inView: RequestInView = {
    confirmed: !!send,
    get modelIds() {
      return modelSetOf(request, catalogue).ids.map(({ id }) => id);
    },
    get isModelOpen() {
      return modelSetOf(request, catalogue).open;
    },
    get urls() {
      return send?.call ? urlsOf(send.call, context) : [];
    },
    keyAt(path) {
      const [source] = sourcesAt(path);
      const provider = source && providerOf(source);
      const keyed = provider?.kind === "assignment" ? provider.target : provider;
      return source && ((keyed && "key" in keyed && keyOf(keyed)) || path.at(-1));
    },
    valuesAt: (path) => sourcesAt(path).flatMap((source) => constantsAt(source) ?? []),
  };
  return dialect.doubts?.filter((doubt) => doubt.applies(inView)) ?? [];
}

/** A file that may give a framework's request another model than the one that it was built with. */
export function overriderOf({ dialect, root }: Request, { project }: Run): string | undefined {
  const { module, file } = homeOf(root);
  const { overriddenBy } = dialect;
  return (
    overriddenBy &&
    project
      .filesMentioning("", extensionsOf(module.language.name), file.path)
      .find((path) => overriddenBy.test(project.readText(path) ?? ""))
  );
}

function namesModel(call: Call): boolean {
  return call.args.some((argument) => {
    const bare = argument.kind === "spread" ? argument : unwrap(argument);
    return bare.kind === "record" && !!entryOf(bare, "model");
  });
}

/** The call that gives a framework's object another model, as `.bind(model=…)` does. */
export function laterModelOf({ call, dialects: [{ adapter }] }: Send): Call | undefined {
  if (!call || (adapter !== "langchain" && adapter !== "pydantic-ai")) return undefined;
  return flowOf(call, "near")
    .routes.flatMap(({ steps }) => steps.flatMap(({ node }) => callOn(node) ?? []))
    .find((later) => methodCall(later) && namesModel(later));
}
