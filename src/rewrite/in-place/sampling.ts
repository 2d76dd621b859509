/** Takes the sampling values that an adaptive request must not carry out of it. */

import { type Source, providerOf } from "../../analysis/backward/trace.js";
import { flowOf } from "../../analysis/forward/flow.js";
import type { Declared } from "../../analysis/forward/route.js";
import { dataClassOf } from "../../analysis/names/data-classes.js";
import { moduleOf, textOf } from "../../analysis/names/program.js";
import { descend, shapesOf } from "../../analysis/names/types.js";
import { isAloneInBlock } from "../../analysis/places.js";
import { isPure } from "../../analysis/purity.js";
import type { Assignment, Entry, Expression, Node } from "../../languages/core/forms.js";
import { childrenOf, literalValue } from "../../languages/core/tree.js";
import type { Model } from "../../models/catalogue.js";
import {
  SAMPLING_KEYS,
  type SamplingKey,
  refusesSampling,
  rejectsSampling,
} from "../../models/sampling.js";
import { modelsOf } from "../../scanner/models/models.js";
import { maySwitchModel } from "../../scanner/requests/doubts.js";
import { type Request, written } from "../../scanner/requests/request.js";
import { constantsAt, holdsSomething, isOutOfView } from "../../scanner/requests/values.js";
import type { Run } from "../../scanner/run.js";
import { decline } from "../obstacle.js";
import {
  type Attachment,
  type Draft,
  carriesSite,
  requestsGetting,
  writtenIn,
} from "./attachment.js";

function mustGo(key: SamplingKey, one: Source, models: Model[]): boolean {
  if (isOutOfView(one)) return true;
  if (!holdsSomething(one)) return false;
  if (key !== "top_p" || models.some(refusesSampling)) return true;
  const rejects = (amount: unknown): boolean =>
    typeof amount === "number" && models.some((model) => rejectsSampling(model, key, amount));
  return !!constantsAt(one)?.some(rejects);
}

/** A declared type asks for the key, or later code deletes it: neither can do without it. */
function isExpected(value: Expression): boolean {
  const { routes, overwrites } = flowOf(value);
  const isRequired = ({ type, path }: Declared): boolean =>
    !/\bPartial</.test(textOf(type)) &&
    descend(shapesOf(type), path.slice(0, -1)).some(
      (shape) =>
        shape.kind === "record" &&
        shape.fields.some(({ name, optional }) => !optional && name === path.at(-1)),
    );
  return (
    overwrites.some(({ kind }) => kind === "delete") ||
    routes.some(({ types }) => types.some(isRequired))
  );
}

/** A field of the project's own class is serialised even if nothing sets it, as zero. */
export function isOwnField(provider: Entry | Assignment, { dialect }: Request): boolean {
  const { language, text } = moduleOf(provider);
  const maker = provider.parent?.parent;
  if (maker?.kind === "call" && dataClassOf(maker)) return true;
  const isAnonymous = provider.parent?.kind === "record" && !provider.parent.typeName;
  const isQuoted = text.slice(provider.start, provider.value.start).includes('"');
  return dialect.adapter === "body" && !!language.fieldsStartAtZero && !isAnonymous && !isQuoted;
}

/** The entry or statement that writes the value, if it can go without anything else changing. */
export function removableWrite(one: Source): Entry | Assignment | undefined {
  const provider = providerOf(one);
  if (!provider || !isPure(provider.value) || isExpected(provider.value)) return undefined;
  if (provider.kind === "entry") return provider;
  const isStatement = provider.parent?.kind === "block" && !provider.partial && !provider.operator;
  return isStatement && !isAloneInBlock(provider) ? provider : undefined;
}

export function alwaysRefusesSampling(request: Request, run: Run): boolean {
  const { open, members } = modelsOf(request, run);
  const allRefuse = !open && members.every(({ model }) => model && refusesSampling(model));
  return allRefuse && !maySwitchModel(request, run);
}

/** Whether a constant stands beside the slot, with nothing between them that could matter. */
function isBeside(provider: Entry | Assignment, { slot }: Attachment): boolean {
  if (provider.parent !== slot.parent || literalValue(provider.value) === undefined) return false;
  const [from, to] = provider.start < slot.start ? [provider, slot] : [slot, provider];
  const isBetween = (node: Node): boolean => node.start >= from.end && node.end <= to.start;
  return childrenOf(slot.parent as Node).every(
    (node) =>
      !node ||
      !isBetween(node) ||
      (node.kind === slot.kind && (slot.kind === "entry" || isPure(node.value))),
  );
}

/** Returns the keys that the adaptive form has lost. */
export function removeSampling(attachment: Attachment, draft: Draft): SamplingKey[] {
  const { models, run } = attachment;
  return SAMPLING_KEYS.filter((key) => {
    const sourcesOf = (exhaustive: boolean): Source[] =>
      writtenIn(attachment, ({ sampling }) => sampling[key], exhaustive).filter((one) =>
        mustGo(key, one, models),
      );
    // Without the last write, an earlier one would be sent.
    const sources = sourcesOf(false).length ? sourcesOf(true) : [];
    // Another request that loses a value must not get one that it hid. The rule removes those that are rejected.
    const losesAll = (request: Request): boolean =>
      request.dialect.sampling[key]
        .flatMap((path) => written(request, path, true))
        .every(
          (one) =>
            !holdsSomething(one) ||
            sources.some(({ node }) => node === one.node) ||
            (!!removableWrite(one) && !constantsAt(one)?.includes(1)),
        );
    for (const one of sources) {
      const provider = removableWrite(one);
      const requests = provider && requestsGetting(provider, attachment);
      const isOwn = (request: Request): boolean =>
        (carriesSite(request, attachment) && (draft.branches || !draft.test)) ||
        (!draft.branches && alwaysRefusesSampling(request, run) && losesAll(request));
      if (
        !provider ||
        !requests?.every(isOwn) ||
        (draft.branches && !isBeside(provider, attachment))
      ) {
        const why = isOutOfView(one)
          ? "may come from code that is not in view"
          : "cannot be left out of this request alone";
        decline(
          "sampling-stays",
          `${key} ${why}`,
          one.node,
          `Leave ${key} out of the adaptive request.`,
        );
      }
      if (draft.branches) draft.manualOnly.push(provider);
      else draft.edits.push({ kind: "remove", node: provider });
    }
    return sources.length > 0;
  });
}
