/** The run-time test that picks the adaptive form. */

import type { Code, Helper } from "../languages/core/edits.js";
import type { Call, Node } from "../languages/core/forms.js";
import { fingerprint } from "../languages/core/printing/survey.js";
import { enclosing } from "../languages/core/tree.js";
import type { Placed } from "../analysis/evaluate/identity.js";
import { modelExpressions } from "../scanner/models/model-set.js";
import { type Request, modelSources } from "../scanner/requests.js";
import { type Source, isNothing, trace } from "../analysis/backward/trace.js";
import { declaredShapes } from "../analysis/names/types.js";
import { Declined } from "./assessment.js";
import type { Attachment, Draft } from "./attachment.js";
import { ModelCode } from "./model-code.js";
import { inSameModule } from "./nodes.js";
import { passModel } from "./pass-model.js";
import { outlastsItsModel } from "./reuse.js";

export class Guard {
  readonly #models: ModelCode;

  constructor(
    readonly attachment: Attachment,
    readonly draft: Draft,
  ) {
    this.#models = new ModelCode(attachment, draft);
    if (attachment.uses.some(({ request }) => outlastsItsModel(request))) {
      throw new Declined(
        "the object that it is stored in is used again, perhaps with another model; build the request afresh each time and run again",
      );
    }
  }

  /** True, at the place, for a model that takes adaptive thinking. */
  testAt(place: Node): Code {
    const { uses, run, dialect } = this.attachment;
    const argument = this.#sharedModel(place) ?? this.#passedModel(place);
    if (!argument)
      throw new Declined(
        "the request's model cannot be named where thinking is set; pass the model there and run again",
      );
    const mayBeObject = uses.some(
      ({ request }) =>
        dialect.modelObjectKey &&
        modelExpressions(request).some((placed) => !isId(placed, request)),
    );
    const helper: Helper = {
      shape: "matcher",
      name: mayBeObject ? "modelSupportsAdaptiveThinking" : "supportsAdaptiveThinking",
      parameter: "model",
      comment: "Claude 4.6 and later take adaptive thinking; other ids keep a budget.",
      ...run.policy.catalogue.guardPatterns(),
      objectKey: mayBeObject ? dialect.modelObjectKey : undefined,
    };
    return { kind: "helper", helper, argument };
  }

  /** The one expression that is the model of every request here. */
  #sharedModel(place: Node): Code | undefined {
    const [first, ...others] = this.attachment.uses.map(({ request }) =>
      this.#models.of(request, place),
    );
    return first && others.every((other) => other && fingerprint(other) === fingerprint(first))
      ? first
      : undefined;
  }

  /** Inside a helper, a new parameter that each call gives its own model. */
  #passedModel(place: Node): Code | undefined {
    const helper = enclosing(place, "function");
    const models = new Map<Call, Code>();
    for (const { request } of this.attachment.uses) {
      const call = helper && request.route.calls.get(helper);
      const code = call && inSameModule(call, place) ? this.#models.of(request, call) : undefined;
      if (!call || !code || fingerprint(models.get(call) ?? code) !== fingerprint(code))
        return undefined;
      models.set(call, code);
    }
    return helper && passModel(helper, models, this.draft);
  }
}

/** Whether the expression is sure to be the id itself, and not an object made from it. */
function isId(placed: Placed, request: Request): boolean {
  const isArgument = !modelSources(request).some(({ node }) => node === placed.node);
  const isString = (one: Source): boolean =>
    one.state === "value"
      ? one.node.kind === "literal" || one.node.kind === "template"
      : isNothing(one) ||
        !!declaredShapes(one)?.every(
          (shape) =>
            shape.kind === "literal" || (shape.kind === "named" && /^str(ing)?$/.test(shape.name)),
        );
  return isArgument || trace(placed.node, [], placed.context).every(isString);
}
