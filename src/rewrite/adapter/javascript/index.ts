/** The adapter for TypeScript and JavaScript. */

import { moduleOf, textOf } from "../../../analysis/names/program.js";
import { call, source, textEdit, verbatim } from "../../../edits/code.js";
import { combined, type Fix } from "../../../edits/fix.js";
import type { Edit } from "../../../languages/core/edits.js";
import type { Node } from "../../../languages/core/forms.js";
import type { Module } from "../../../languages/core/language.js";
import { namesIn } from "../../../languages/javascript/names.js";
import { groupBy } from "../../../util/group-by.js";
import { lineEndingOf } from "../../../util/lines.js";
import { memo } from "../../../util/memo.js";
import type { Obstacle } from "../../obstacle.js";
import type { Adapter, AdapterOptions } from "../contract.js";
import { adapterFiles, extension, obstaclesToExtending } from "../existing.js";
import { newAdapter } from "../generate.js";
import { obstaclesToSpelling } from "../wraps.js";
import { providerFlags } from "./ai-sdk.js";
import { blueprintOf, freeName } from "./blueprint.js";
import { fallbackObstacles } from "./fallbacks.js";
import { existingHome, type Home, homesFor } from "./placement.js";
import { specifierFor } from "./specifier.js";
import { isWrap, type Wrap } from "./step.js";
import { stepsFor } from "./wraps.js";

export const javascriptAdapter: Adapter = {
  knowsMax: true,

  obstaclesTo(send, options) {
    const steps = [...fallbackObstacles(send, options), ...stepsFor(send, options)];
    return steps.flatMap((step) => (isWrap(step) ? obstaclesToWriting(step, options) : [step]));
  },

  wrap(sends, options) {
    const all = sends.flatMap((send) => stepsFor(send, options)).filter(isWrap);
    const wraps = [...groupBy(all, ({ node }) => node).values()].map(([first]) => first);
    const byFile = groupBy(wraps, ({ node }) => moduleOf(node));
    const fixes = homesFor([...byFile.keys()], options.project).map((home) =>
      fixFor(
        home,
        home.users.flatMap((file) => byFile.get(file) ?? []),
        options,
      ),
    );
    return combined(fixes);
  },
};

function obstaclesToWriting(wrap: Wrap, options: AdapterOptions): Obstacle[] {
  const file = moduleOf(wrap.node);
  const existing = existingHome(file, options.project)?.existing;
  const obstacles = existing ? obstaclesToExtending(existing, wrap.parts, options) : [];
  const edit: Edit = { kind: "replace", node: wrap.node, code: source(wrap.node) };
  return [...obstacles, ...obstaclesToSpelling(wrap.node, () => [edit])];
}

/** The names that a file has for anything but the adapter's own functions. */
function takenIn(file: Module, { module, existing }: Home): Set<string> {
  const isAdapters = ([node, ...others]: Node[]): boolean => {
    if (!node || !existing) return false;
    if (!module)
      return [node, ...others].every(
        ({ start }) => start >= existing.start && start < existing.end,
      );
    const from = node.parent?.kind === "imports" ? node.parent.module : "";
    return others.length === 0 && file.language.resolveImport?.(from, file.path) === module.path;
  };
  return new Set(
    [...namesIn(file.body)].filter(([, nodes]) => !isAdapters(nodes)).map(([name]) => name),
  );
}

function fixFor(home: Home, wraps: Wrap[], options: AdapterOptions): Fix {
  const { module, existing, users } = home;
  const [like] = users;
  const taken = memo((file: Module) => takenIn(file, home));
  const edits = wraps.map(({ node, through, model }): Edit => {
    const file = moduleOf(node);
    const text = freeName(through, taken(file));
    const local = text === through ? undefined : text;
    const needs = module && [
      { module: specifierFor(module.path, file, options.project), name: through, local },
    ];
    const second = model ? [verbatim(textOf(model))] : [];
    return {
      kind: "replace",
      node,
      code: call({ kind: "verbatim", text, needs }, source(node), ...second),
    };
  });

  const parts = wraps.flatMap((wrap) => wrap.parts);
  const usesAiSdk = [...parts, ...(existing?.choices.parts ?? [])].includes("ai-sdk");
  const blueprint = blueprintOf({
    ...(module ?? { path: like.path, exports: "none", taken: takenIn(like, home) }),
    like,
    flags: usesAiSdk ? providerFlags(like.body, options.project) : [],
  });
  if (module)
    return { edits, files: adapterFiles({ ...module, existing }, blueprint, parts, options) };
  const change = existing
    ? extension(existing, blueprint, parts, options)
    : appended(like, newAdapter(blueprint, parts, options));
  return { edits: change ? [...edits, textEdit(like, change)] : edits };
}

/** The adapter has only functions, which are hoisted, so it can stay out of the way at the end. */
function appended({ text: code }: Module, adapter: string) {
  const lineEnding = lineEndingOf(code);
  // A script in a page is indented, and ends with the indentation of its closing tag.
  const indentation = /^\uFEFF?([ \t]*)\S/m.exec(code)?.[1] ?? "";
  const last = code.trimEnd().length;
  const end = last + (/^[ \t]*/.exec(code.slice(last))?.[0].length ?? 0);
  const lines = adapter
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => line && indentation + line);
  const closes = code.slice(end).includes("\n") ? [] : [""];
  return { start: end, end, text: ["", "", ...lines, ...closes].join(lineEnding) };
}
