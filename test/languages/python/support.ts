import { readModule } from "../../../src/languages/core/module.js";
import { loadPython } from "../../../src/languages/python/index.js";
import { applySplices } from "../../../src/languages/core/printing/splices.js";
import { childrenOf, walk } from "../../../src/languages/core/tree.js";

export const python = await loadPython();

export const read = (text) => readModule({ language: python, text, path: "/app/main.py" });

/** Finds the first node of a kind whose source starts with the text. */
export const finder =
  (module) =>
  (kind, text = "") => {
    let found;
    walk(module.body, (node) => {
      const source = module.text.slice(node.start, node.end);
      if (node.kind === kind && source.startsWith(text)) found ??= node;
    });
    if (!found) throw new Error(`No ${kind} starts with ${text}`);
    return found;
  };

export function edited(text, editsFor) {
  const module = read(text);
  return applySplices(text, python.spell(module, editsFor(finder(module))));
}

/** A form on one line, such as `(call f (record (entry "a" 1)))`. */
export function sketch(node) {
  if (node.kind === "name" || node.kind === "variable") return node.name;
  if (node.kind === "self") return "<self>";
  if (node.kind === "literal" || node.shape === "literal") return JSON.stringify(node.value);
  const head = node.operator ?? node.name ?? node.shape ?? node.role ?? node.kind;
  return `(${[head, ...childrenOf(node).filter(Boolean).map(sketch)].join(" ")})`;
}

export const value = (constant) => ({ kind: "value", value: constant });
export const verbatim = (text, needs) => ({ kind: "verbatim", text, needs });
export const source = (node) => ({ kind: "source", node });
export const entry = (key, code) => ({ kind: "entry", key, value: code });
export const record = (...members) => ({ kind: "record", members });

export const isNew = {
  shape: "version",
  name: "isNew",
  comment: "Whether it is new.",
  parameter: "modelId",
  pattern: String.raw`v(\d)(\d)?`,
  since: 200,
  unversioned: "new",
  passing: [],
  failing: [],
};
export const levelFor = {
  shape: "steps",
  name: "levelFor",
  comment: "The level for a size.",
  parameter: "size",
  steps: [{ operator: "<=", limit: 2048, result: "low" }],
  otherwise: "high",
};
export const calling = (helper, name = "m") => ({
  kind: "helper",
  helper,
  argument: verbatim(name),
});
