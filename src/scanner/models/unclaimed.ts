/** The models and keys that a package writes and that get to no request in view, so by a way that is lost. */

import { join, sep } from "node:path";
import { unlessTangled, withFreshFuel } from "../../analysis/fuel.js";
import { dottedName, plainArguments } from "../../analysis/idioms.js";
import { homeOf, moduleOf, textOf } from "../../analysis/names/program.js";
import { isSameKey } from "../../analysis/paths.js";
import { packageOf } from "../../analysis/places.js";
import type { Expression, Node, Spread } from "../../languages/core/forms.js";
import { keyOf, literalValue, someBelow } from "../../languages/core/tree.js";
import { extensionsOf } from "../../languages/formats.js";
import type { Model } from "../../models/catalogue.js";
import { mentionsClaudeId, mentionsSend } from "../../project/gate.js";
import { OTHER_VENDOR } from "../../project/vendors.js";
import { memo, memoByText } from "../../util/memo.js";
import { destinationsOf } from "../requests/destinations.js";
import { type Request, requestOf } from "../requests/request.js";
import type { Run } from "../run.js";
import type { Send } from "../sends/send.js";
import { claudeMembers, modelsOf } from "./models.js";

/** An id that is a value, or one of several in a text. A table's key, a comment and prose choose nothing. */
const CHOSEN =
  /(?:["'`./]|[:=] ?|(?<=claude-[\w.@-]{1,60})[\s,]+)(claude-[\w.@-]*\w)(?![\w.@-]|["']\s*(?::|=>))/gi;
const COMMENT = /^[ \t]*(?:#|\/\/|\/?\*).*/gm;
/** Saved replies and results name models too. */
const isWritten = (path: string): boolean => !/\.(?:jsonl|csv|tsv|log|txt|lock)$/i.test(path);

const chosenIn = memo(({ project, policy }: Run) =>
  memoByText((folder): Model[] => {
    const inside = join(folder, sep);
    const models = project
      .filesNamingClaude(`${folder}/.`, (path) => path.startsWith(inside) && isWritten(path))
      .filter(({ coverage }) => coverage === "covered")
      .flatMap(({ path }) => [
        ...(project.readText(path) ?? "").replace(COMMENT, "").matchAll(CHOSEN),
      ])
      .map(([, id = ""]) => policy.catalogue.identify(id))
      .flatMap((identity) => (identity.kind === "claude" ? [identity.model] : []));
    return [...new Set(models)];
  }),
);

/** Each send has steps of its own, so that the answer does not depend on who asks first. */
const claimedBy = memo((run: Run) =>
  memo((send: Send): string[] => {
    const members = withFreshFuel(() =>
      unlessTangled(() => {
        const request = requestOf(send);
        return request && claudeMembers(modelsOf(request, run).members);
      }),
    );
    return members?.map(({ model }) => model.id) ?? [];
  }),
);

/** Whether the test holds for every model that the request's package writes, so that it has no other to use. */
export const areAllWritten = (
  { root }: Request,
  run: Run,
  test: (model: Model) => boolean,
): boolean => chosenIn(run)(packageOf(root)).every(test);

/** Those that pass the test, for a request whose model may come from out of view. */
export function unclaimedModels(
  request: Request,
  run: Run,
  isWanted: (model: Model) => boolean,
): Model[] {
  if (
    !modelsOf(request, run).open ||
    !(request.send ?? request.isLost) ||
    request.dialect.unconfirmed
  )
    return [];
  const chosen = chosenIn(run)(packageOf(request.root)).filter(isWanted);
  if (!chosen.length) return [];
  const claimed = run.survey.sendsAround([moduleOf(request.root)]).sends.flatMap(claimedBy(run));
  return chosen.filter(({ id }) => !claimed.includes(id));
}

/** The key with a number, also as the default of a field, a schema or an option. */
const givesNumber = memoByText(
  (key) =>
    new RegExp(
      String.raw`\b${key}["']?(?:(?:: [\w |[\]]+)?\s*(?:=>|[:=]|(?<=["']),)\s*(?:Field\()?|[^\n]{0,60}?\bdefault\W{1,3})\d`,
    ),
);

/** The key, whatever its value, in a request that is written out. */
const isInRequest = (key: string, text: string): boolean =>
  new RegExp(String.raw`\b${key}["']?\s*[:=,]`).test(text) &&
  /\bmessages["']?\s*[:=,]/.test(text) &&
  mentionsClaudeId(text);

const setting = memoByText(
  (key) =>
    (text: string): boolean =>
      (givesNumber(key).test(text) || isInRequest(key, text)) &&
      !mentionsSend(text) &&
      !OTHER_VENDOR.test(text),
);

/** A number, or the numbers that a sweep tries. */
const isNumeric = (value: Expression | Spread): boolean =>
  value.kind === "list"
    ? value.items.some(isNumeric)
    : value.kind === "literal" && typeof value.value === "number";

/** Whether the request's file gives the key a number, which gets out of view or to the request. */
function losesKey(root: Node, key: string): boolean {
  const module = moduleOf(root);
  const isLost = (node: Node): boolean => {
    if (node.kind === "entry" && isSameKey(keyOf(node), key) && isNumeric(node.value))
      return destinationsOf(node.value, [])?.some((one) => one.root === root) ?? true;
    const isField =
      node.kind === "declaration"
        ? node.parent?.kind === "class" && node.variables[0]?.name === key
        : node.kind === "assignment" && dottedName(node.target) === `self.${key}`;
    if (node.kind === "parameter")
      return (
        /\b(locals|vars)\(\)/.test(textOf(node.parent ?? node)) &&
        givesNumber(key).test(textOf(node))
      );
    const isDefault = /^(call|entry)$/.test(node.kind) && /\bdefault\b/.test(textOf(node));
    const isGivenToSetter =
      node.kind === "call" && plainArguments(node).map(literalValue).includes(key);
    return (isField || isDefault || isGivenToSetter) && givesNumber(key).test(textOf(node));
  };
  return (
    new RegExp(key.replace("_", "_?"), "i").test(module.text) &&
    !OTHER_VENDOR.test(module.text) &&
    someBelow(module.body, isLost)
  );
}

/** The same, or a file with no send does, in the request's package or one that uses it. */
export function hasUnclaimedKey(key: string, { root }: Request, { project }: Run): boolean {
  const { module, file } = homeOf(root);
  const extensions = [
    ...extensionsOf(module.language.name),
    ...extensionsOf("yaml"),
    ".toml",
    ".json",
    ".ini",
    // As `.apprc` has.
    "",
  ];
  return (
    losesKey(root, key) ||
    project.filesPassing(setting(key), extensions, file.path, "packages").length > 0
  );
}
