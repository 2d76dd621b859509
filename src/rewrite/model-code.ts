/** Writes a request's model at a place where the request itself is not finished yet. */

import type { Code } from "../languages/core/edits.js";
import type { Expression, Node } from "../languages/core/forms.js";
import { isWithin } from "../languages/core/tree.js";
import { bindingOf } from "../analysis/names/bindings.js";
import { statementOf } from "../analysis/control.js";
import type { Placed } from "../analysis/evaluate/identity.js";
import { modelExpressions } from "../scanner/models/model-set.js";
import { isSamePath } from "../analysis/paths.js";
import { type Request, fillerOf, isWritten, modelSources } from "../scanner/requests.js";
import { type Source, isNothing, providerOf, traceWritten } from "../analysis/backward/trace.js";
import {
  type Shape,
  declaredShapes,
  declaredTypeOf,
  descend,
  isRuledOut,
  shapesOf,
} from "../analysis/names/types.js";
import { type Attachment, type Draft, objectOf, siblingOf } from "./attachment.js";
import { carrierOf, mayBeMissing } from "./carriers.js";
import { access } from "../edits/code.js";
import { express } from "./express.js";
import { follows, hoist } from "./new-variables.js";
import { scopeAround } from "./nodes.js";
import { storesOf } from "./reuse.js";
import { isTypeChecked, recordNotation } from "./traits.js";

export class ModelCode {
  #hoisted?: Code;

  constructor(
    readonly attachment: Attachment,
    readonly draft: Draft,
  ) {}

  of(request: Request, place: Node): Code | undefined {
    // Whoever replaces a public field that holds the request replaces the setting with it.
    const stores = storesOf(request).filter((store) => store?.field);
    const isReplacement = (one: Source): boolean =>
      one.state === "unknown" && !isWritten(one) && stores.includes(bindingOf(one.node));
    const sources = modelSources(request).filter(
      (one) => !isNothing(one) && !isRuledOut(one) && !isReplacement(one),
    );
    const layered = (): Code | undefined => this.#layered(request, sources, place);
    const readBack = (): Code | undefined => this.#readBack(request, sources, place);
    // A function that is given the request asks the request, whoever the caller is.
    return fillerOf(request) ? (readBack() ?? layered()) : (layered() ?? readBack());
  }

  /** `overrides.model ?? model`: the model as it is written, under any spreads that may hold another. */
  #layered(request: Request, sources: Source[], place: Node): Code | undefined {
    const [placed, ...others] = modelExpressions(request);
    const lowest = sources.at(-1);
    if (others.length || !lowest || (placed && !isWritten(lowest))) return undefined;
    let code = placed
      ? this.#expressed(placed, place)
      : fromSpread(lowest, undefined, place, request);
    for (const layer of sources.slice(0, -1).reverse())
      code &&= fromSpread(layer, code, place, request);
    return code;
  }

  #expressed(placed: Placed, place: Node): Code | undefined {
    const { slot } = this.attachment;
    if (this.#hoisted) return follows(place, slot) ? this.#hoisted : undefined;
    const code = express(placed, place);
    if (code || statementOf(placed.node) !== statementOf(slot) || !follows(place, slot))
      return code;
    this.#hoisted = hoist(placed.node, ["model", "requestModel"], this.draft);
    return this.#hoisted;
  }

  /** `request.model`, when the object that is being filled in has its final model already. */
  #readBack({ dialect, context }: Request, sources: Source[], place: Node): Code | undefined {
    const { slot } = this.attachment;
    const level = dialect.thinking.slice(0, -1);
    const key = dialect.model.find((path) => isSamePath(path.slice(0, -1), level))?.at(-1);
    const object = slot.kind === "assignment" ? objectOf(slot) : undefined;
    if (slot.kind !== "assignment" || !object || !key || !express({ node: object, context }, place))
      return undefined;
    const home = scopeAround(slot);
    const comesLater = ({ node }: Source): boolean => isWithin(node, home) && node.start > slot.end;
    if (!isWithin(place, home) || place.end <= slot.start || sources.some(comesLater))
      return undefined;
    const declared = isTypeChecked(slot) ? declaredAt(object, key) : [];
    if (declared.some(({ kind }) => kind === "missing")) return undefined;
    const already = traceWritten(object, [key], context);
    if (!sources.length || !sources.every(({ node }) => already.some((one) => one.node === node)))
      return undefined;
    const code = siblingOf(slot, key);
    return already.every(isWritten) || code.notation === "dot" ? code : { ...code, optional: true };
  }
}

function declaredAt(object: Expression, key: string): Shape[] {
  const binding = bindingOf(object);
  const type = binding && declaredTypeOf(binding);
  return type ? descend(shapesOf(type), [key]) : [];
}

function fromSpread(
  layer: Source,
  below: Code | undefined,
  place: Node,
  { dialect }: Request,
): Code | undefined {
  const carrier = providerOf(layer) ? undefined : carrierOf(layer);
  const object = carrier && express({ node: carrier, context: layer.context }, place);
  const key = layer.rest.at(-1);
  const typed = !isTypeChecked(place) || declaredShapes(layer) !== undefined;
  if (!object || typeof key !== "string" || !typed || dialect.modelObjectKey) return undefined;
  const notation = recordNotation(place);
  const optional = notation === "index" ? !below : !!below && mayBeMissing(carrier, layer);
  return { ...access(object, key, notation), fallback: below, optional };
}
