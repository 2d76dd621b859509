import type { Expression } from "../../languages/core/forms.js";
import type { Module, Region } from "../../languages/core/language.js";
import { walk } from "../../languages/core/tree.js";
import { json } from "../../languages/json/index.js";

/** The opening of a string in which a double quote needs no escape, and then a JSON object. */
const RAW_JSON = /^([rR]?(?:"""|'''|'|`))\s*(?=\{)/;

/** The string literals that are whole JSON requests, as regions of the module's text. */
export function jsonStringsIn(module: Module): (Region & { host: Expression })[] {
  const regions: (Region & { host: Expression })[] = [];
  if (module.language.data || module.language.commands || !module.text.includes('"thinking"'))
    return regions;
  walk(module.body, (node) => {
    if (
      node.kind !== "literal" ||
      typeof node.value !== "string" ||
      !node.value.includes('"thinking"')
    )
      return;
    const written = module.text.slice(node.start, node.end);
    const opening = RAW_JSON.exec(written);
    const text = written.slice(opening?.[0].length, written.lastIndexOf("}") + 1);
    const path = `${module.path}.json`;
    if (
      !opening ||
      !text ||
      node.parent?.kind === "template" ||
      text.includes("\\") ||
      json.read(text, path).errors.length
    )
      return;
    const offset = node.start + opening[0].length;
    regions.push({
      host: node,
      language: json,
      text,
      path,
      toFileOffset: (inner) => offset + inner,
      toFileSplices: (splices) =>
        splices.map((splice) => ({
          ...splice,
          start: offset + splice.start,
          end: offset + splice.end,
        })),
    });
  });
  return regions;
}

/** A region of a region, as a region of the file. */
export function within(outer: Region, inner: Region): Region {
  return {
    ...inner,
    toFileOffset: (offset) => outer.toFileOffset(inner.toFileOffset(offset)),
    toFileSplices: (splices) => outer.toFileSplices(inner.toFileSplices(splices)),
  };
}
