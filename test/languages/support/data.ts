/** Reads and edits data files, scripts and pages through the registry, as the engine does. */

import { expect } from "vitest";
import { readModule } from "../../../src/languages/core/module.js";
import { formatOf } from "../../../src/languages/formats.js";
import { applySplices } from "../../../src/languages/core/printing/splices.js";
import { keyOf, literalValue, unwrap, walk } from "../../../src/languages/core/tree.js";

export async function regionsOf(path, text) {
  const format = formatOf(path);
  await format.prepare?.(text);
  return format.regions(text, path);
}

export async function read(path, text) {
  const module = readModule((await regionsOf(path, text))[0]);
  const nodes = nodesOf(module);
  expect(new Set(nodes).size, "no node appears twice").toBe(nodes.length);
  return module;
}

export function nodesOf(module, kind?) {
  const nodes = [];
  walk(module.body, (node) => (!kind || node.kind === kind) && nodes.push(node));
  return nodes;
}

export const entries = (module, key) => nodesOf(module, "entry").filter((it) => keyOf(it) === key);
export const entry = (module, key) => entries(module, key)[0];
export const value = (constant, like?) => ({ kind: "value", value: constant, like });
export const member = (key, code) => ({ kind: "entry", key, value: code });
export const record = (...members) => ({ kind: "record", members });
export const remove = (node) => ({ kind: "remove", node });

/** Applies the edits to every region, and checks that the result reads without errors. */
export async function edited(path, text, editsFor) {
  const splices = (await regionsOf(path, text)).flatMap((region) => {
    const module = readModule(region);
    return region.toFileSplices(module.language.spell(module, editsFor(module)));
  });
  const result = applySplices(text, splices);
  for (const region of await regionsOf(path, result)) expect(readModule(region).errors).toEqual([]);
  return result;
}

/** The edits of a typical rewrite, for every manual setting in the module. */
export function rewrite(module) {
  return entries(module, "thinking").flatMap((thinking) => {
    const setting = unwrap(thinking.value);
    const named = (key, holder = setting) =>
      holder.members?.find((it) => it.key && keyOf(it) === key);
    const [type, budget] = [named("type"), named("budget_tokens")];
    if (!type || literalValue(type.value) !== "enabled") return [];
    const temperature = named("temperature", thinking.parent);
    return [
      { kind: "replace", node: type.value, code: value("adaptive", type.value) },
      remove(budget),
      {
        kind: "add",
        record: setting,
        after: budget,
        members: [member("display", value("summarized"))],
      },
      {
        kind: "add",
        record: thinking.parent,
        after: thinking,
        members: [member("output_config", record(member("effort", value("high"))))],
      },
      ...(temperature ? [remove(temperature)] : []),
    ];
  });
}

/** Also checks that a copy with CRLF and a byte order mark gets the same edits. */
export async function editedEitherWay(path, text, editsFor = rewrite) {
  const result = await edited(path, text, editsFor);
  const saved = (plain) => `\uFEFF${plain.replaceAll("\n", "\r\n")}`;
  if (text.includes("\n")) expect(await edited(path, saved(text), editsFor)).toBe(saved(result));
  return result;
}

/** A form as short text. Unknown values are `?`, with what they read in brackets. */
export function show(node) {
  const all = (nodes, separator = ", ") => nodes.map(show).join(separator);
  const shown = {
    literal: () => JSON.stringify(node.value),
    name: () => node.name,
    pattern: () => `/${node.source}/`,
    template: () => `\`${all(node.parts, " ")}\``,
    record: () => `{${all(node.members)}}`,
    entry: () => `${keyOf(node) ?? show(node.key)}: ${show(node.value)}`,
    spread: () => `...${show(node.value)}`,
    list: () => `[${all(node.items)}]`,
    access: () => `${show(node.object)}.${keyOf(node)}`,
    call: () => `${show(node.callee)}(${all(node.args)})`,
    binary: () => `(${show(node.left)} ${node.operator} ${show(node.right)})`,
    not: () => `!${show(node.value)}`,
    wrapper: () => (node.label ? `&${node.label} ` : "") + show(node.value),
    other: () => (node.children.length > 0 ? `?<${all(node.children)}>` : "?"),
    block: () => all(node.statements, "; "),
    export: () => show(node.value),
    evaluation: () => show(node.value),
    assignment: () => `${show(node.target)} = ${show(node.value)}`,
    if: () =>
      `if ${show(node.test)} {${show(node.whenTrue)}}${node.whenFalse ? ` else {${show(node.whenFalse)}}` : ""}`,
    loop: () => `loop {${show(node.body)}}`,
    jump: () => `leave ${node.leaves}`,
    declaration: () =>
      `${node.variables[0].name} outer[${node.value.outerNames}] {${show(node.value.body)}}`,
  };
  return shown[node.kind]();
}

export async function shown(path, text) {
  const module = await read(path, text);
  expect(module.errors).toEqual([]);
  return show(module.body);
}
