/** The one template as TypeScript or JavaScript, in a module of either system or inside a file. */

import type { Module } from "../../../languages/core/language.js";
import { isTypeScript } from "../../../languages/javascript/names.js";
import { prettify } from "../../../languages/javascript/prettier.js";
import { formatOptions } from "../../../languages/javascript/spell.js";
import { stripTypes } from "../../../languages/javascript/strip-types.js";
import type { Blueprint } from "../generate.js";
// oxlint-disable-next-line import/default -- the suffix imports the text
import template from "./adaptive-thinking.ts?raw";

interface Form {
  /** Of the file that holds it. */
  path: string;
  exports: "es" | "commonjs" | "none";
  /** A file whose style to follow. */
  like: Module;
  flags?: string[];
  /** The ids whose budget the AI SDK's provider converts by itself. */
  converted?: RegExp;
  /** Names that the file has for something else. */
  taken?: ReadonlySet<string>;
}

const EXPORTED = /^export (?=function (\w+))/gm;
const DECLARED = new Set(
  [...template.matchAll(/^(?:export )?(?:function|interface|type) (\w+)/gm)].map(
    ([, name]) => name,
  ),
);

export function freeName(name: string, taken: ReadonlySet<string>): string {
  return taken.has(name) ? freeName(`${name}ForClaude`, taken) : name;
}

export function blueprintOf(form: Form): Blueprint {
  const { path, exports, like, flags = [], converted, taken = new Set() } = form;
  function finish(filled: string): string {
    // A name in a comment is left alone, unless it is called there.
    const named = filled.replace(
      /(?<=(?:function|interface) )\w+|\b[a-z]\w+(?=\()|\b[A-Z][a-z]+[A-Z]\w+/g,
      (word) => (DECLARED.has(word) ? freeName(word, taken) : word),
    );
    const names = [...named.matchAll(EXPORTED)].map(([, name]) => name);
    const declarations = exports === "es" ? named : named.replace(EXPORTED, "");
    const code = isTypeScript(path) ? declarations : stripTypes(declarations);
    const whole =
      exports === "commonjs" ? `${code}\nmodule.exports = { ${names.join(", ")} };\n` : code;
    return prettify(whole, formatOptions(like)) ?? whole;
  }
  return {
    template,
    flags: converted ? [...flags, "converts"] : flags,
    values: converted && { converted },
    finish,
    inline: exports === "none",
  };
}
