/** Requests that are written as text, such as a format string. No rule can read their keys. */

import { flowOf } from "../../analysis/forward/flow.js";
import { unlessTangled, withFreshFuel } from "../../analysis/fuel.js";
import type { Entry, Span } from "../../languages/core/forms.js";
import type { Module } from "../../languages/core/language.js";
import { applySplices } from "../../languages/core/printing/splices.js";
import { keyOf, overlaps, someBelow } from "../../languages/core/tree.js";
import type { Catalogue } from "../../models/catalogue.js";
import {
  SAMPLING_KEYS,
  type SamplingKey,
  refusesSampling,
  rejectsSampling,
} from "../../models/sampling.js";
import { OTHER_VENDOR } from "../../project/vendors.js";
import { sendOn } from "../sends/find.js";
import { jsonTextAround } from "../sites/json-text.js";

const SAMPLING =
  /\b(temperature|top_[pk])\\*["']?\s*(?:=>|[:=,(]|to\b|(?<=--argjson \w+ ))\s*(null|[\d.]*)/;
/** A heredoc's span may end at the key, short of its value. */
const LONGEST_ENTRY = 30;
const CLAUDE_ID = /claude-[\w.@-]*\w/g;
const NAMES_API =
  /anthropic[-_]version|v1\/messages|bedrock-runtime|\bmessages(?:\(\))?\.create\b/i;

export interface SampledText {
  /** Of the key, in the text. */
  offset: number;
  message: string;
  /** The id that rejects it. */
  id: string;
}

/** A sampling value in the text, with a model that rejects it: its own, or else its file's. */
export function sampledIn(
  text: string,
  file: string,
  catalogue: Catalogue,
): SampledText | undefined {
  const found = SAMPLING.exec(text);
  const [, key, amount] = found ?? [];
  if (!found || amount === "null" || !NAMES_API.test(file)) return undefined;
  const ids = (/model\\?"\s*:\s*\\?"[a-z]/.test(text) ? text : file).match(CLAUDE_ID);
  const id = ids?.find((one) => {
    const identity = catalogue.identify(one);
    if (identity.kind !== "claude" || !refusesSampling(identity.model)) return false;
    return !amount || rejectsSampling(identity.model, key as SamplingKey, Number(amount));
  });
  const message = `This request could not be read, so it was not checked, and ${id} rejects its ${key}.`;
  return id ? { offset: found.index, message, id } : undefined;
}

const SAMPLED_BY_ANY_NAME = /(temperature|top_?p)[^\n\d;]{0,60}?(?:0?\.\d+|0\b)/i;

/** Where nothing is known to send, a file with a sampling value whose every model rejects it. */
export function sampledUnsent(module: Module, catalogue: Catalogue): SampledText | undefined {
  if (!SAMPLED_BY_ANY_NAME.test(module.text)) return undefined;
  const blanks = module.comments.map((span) => ({
    ...span,
    text: " ".repeat(span.end - span.start),
  }));
  const text = applySplices(module.text, blanks);
  const found = SAMPLED_BY_ANY_NAME.exec(text);
  const ids = (found && !OTHER_VENDOR.test(text) && text.match(CLAUDE_ID)) || [];
  const rejects = (id: string): boolean => {
    const identity = catalogue.identify(id);
    return identity.kind === "claude" && refusesSampling(identity.model);
  };
  if (!found || !ids.length || !ids.every(rejects)) return undefined;
  const message = `No request was found here, so none was checked, and ${ids[0]} rejects ${found[1]?.toLowerCase()}.`;
  return { offset: found.index, message, id: ids[0] ?? "" };
}

/** A command in a workflow's step is not read, and neither is the AWS client's in a script. */
export const hasUnreadCommand = ({ language, text }: Module): boolean =>
  (/^(yaml|toml)$/.test(language.name) && /\bcurl /.test(text)) ||
  (!!(language.data ?? language.commands) && text.includes("aws bedrock-runtime"));

const isSent = ({ value }: Entry): boolean =>
  withFreshFuel(() => unlessTangled(() => flowOf(value, "near").routes.some(sendOn))) ?? false;

/** A script may add the key to a body's text, or with a filter, where no record has it. */
export function hasLooseSampling(module: Module): boolean {
  const { language, text, body } = module;
  const isRead = (start: number): boolean => {
    const key = { start, end: start + 1 };
    return (
      module.comments.some((one) => overlaps(one, key)) ||
      someBelow(
        body,
        (node) =>
          node.kind === "entry" &&
          overlaps(node.key, key) &&
          SAMPLING_KEYS.some((name) => name === keyOf(node)) &&
          isSent(node),
      )
    );
  };
  const added = /(?:\.|"|\+ ?\{ ?)(temperature|top_[pk])\\?"?\s*[:=]/g;
  if (language.commands && text.includes("$ARGS.named")) return true;
  return (
    !!language.commands &&
    [...text.matchAll(added)].some(
      ({ index, 0: all, 1: key = "" }) => !isRead(index + all.indexOf(key)),
    )
  );
}

/** The strings of JSON in code. */
export function sampledTexts(module: Module, catalogue: Catalogue): (Span & { message: string })[] {
  const { language, text } = module;
  if (language.data || language.commands) return [];
  return [...text.matchAll(new RegExp(SAMPLING, "g"))].flatMap(({ index, 1: key = "" }) => {
    const string = jsonTextAround(module, { start: index, end: index + key.length });
    const written = string && text.slice(string.start, Math.max(string.end, index + LONGEST_ENTRY));
    const sampled = written && sampledIn(written, text, catalogue);
    return sampled ? [{ ...string, message: sampled.message }] : [];
  });
}

/** A `printf` format is no record, so a request in one is known by its words and its script's ids. */
export function refusedFormat(
  { language, text }: Module,
  catalogue: Catalogue,
): SampledText | undefined {
  const format =
    language.commands && NAMES_API.test(text) ? /\bprintf\b.*"model\\?".*%[sd].*/.exec(text) : null;
  if (!format) return undefined;
  for (const id of text.replaceAll(/^\s*#.*/gm, "").match(CLAUDE_ID) ?? []) {
    const identity = catalogue.identify(id);
    if (identity.kind !== "claude") continue;
    const { status, disabled } = identity.model;
    const isRefused = disabled === "rejected" && /"disabled\\?"/.test(format[0]);
    const fate = status === "retired" ? "is retired" : isRefused && "rejects its setting";
    const message = `This request could not be read, so it was not checked, and ${id} ${fate}.`;
    if (fate) return { offset: format.index, message, id };
  }
  return undefined;
}
