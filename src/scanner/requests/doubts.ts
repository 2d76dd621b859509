/** Signs that a request would not take its dialect's adaptive spelling. */

import { providerOf } from "../../analysis/backward/trace.js";
import { flowOf, type Touch } from "../../analysis/forward/flow.js";
import { framesOn } from "../../analysis/forward/route.js";
import { homeOf } from "../../analysis/names/program.js";
import { isSameKey } from "../../analysis/paths.js";
import type { Doubt, Path, RequestInView } from "../../dialects/dialect.js";
import type { Node } from "../../languages/core/forms.js";
import { keyOf } from "../../languages/core/tree.js";
import { extensionsOf } from "../../languages/formats.js";
import type { Catalogue } from "../../models/catalogue.js";
import { modelSetOf } from "../models/model-set.js";
import type { Run } from "../run.js";
import { laterModelOf } from "../sends/later-models.js";
import type { Send } from "../sends/send.js";
import { urlsOf } from "../sends/urls.js";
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
      if (!send?.call) return [];
      const calls = new Map([...request.route.calls, ...(send.through ?? [])]);
      return urlsOf(send.call, send.through?.size ? framesOn({ calls }) : context);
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

/** Where code reads the setting back from a framework's object, which has it as the edit leaves it. */
export function readerOfObject({ call, dialects: [dialect] }: Send): Node | undefined {
  if (!call || dialect.adapter !== "langchain") return undefined;
  const isOfSetting = ({ key, path, writes }: Touch): boolean =>
    !path.length && !writes && isSameKey(key, "thinking");
  return flowOf(call, "near").touches.find(isOfSetting)?.node;
}

/** Whether the library may send the request's keys to a model that the request does not name. */
export function maySwitchModel(request: Request, run: Run): boolean {
  return (
    doubtsAbout(request, run.policy.catalogue).some(({ code }) => code === "model-switches") ||
    !!overriderOf(request, run) ||
    (!!request.send && !!laterModelOf(request.send))
  );
}
