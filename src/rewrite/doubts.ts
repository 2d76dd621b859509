import type { Path, RequestInView } from "../dialects/dialect.js";
import { keyOf } from "../languages/core/tree.js";
import type { Catalogue } from "../models/catalogue.js";
import { modelsOf } from "../scanner/models/model-set.js";
import { type Request, isWritten, urlsOf, written } from "../scanner/requests.js";
import { providerOf } from "../analysis/backward/trace.js";
import { Declined } from "./assessment.js";
import { constantsAt } from "./sources.js";

/** Throws if the request shows one of its dialect's signs that the edit would break it. */
export function checkDoubts(request: Request, catalogue: Catalogue): void {
  const sourcesAt = (path: Path) => written(request, path).filter(isWritten);
  const inView: RequestInView = {
    confirmed: request.confirmed,
    get modelIds() {
      return modelsOf(request, catalogue).ids.map(({ id }) => id);
    },
    get urls() {
      return urlsOf(request);
    },
    keyAt(path) {
      const [source] = sourcesAt(path);
      const provider = source && providerOf(source);
      const keyed = provider?.kind === "assignment" ? provider.target : provider;
      return source && ((keyed && "key" in keyed && keyOf(keyed)) || path.at(-1));
    },
    valuesAt: (path) => sourcesAt(path).flatMap((source) => constantsAt(source) ?? []),
  };
  const doubt = request.dialect.doubts?.find((one) => one.applies(inView));
  if (doubt) throw new Declined(doubt.reason);
}
