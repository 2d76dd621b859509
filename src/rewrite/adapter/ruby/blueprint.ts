import type { Blueprint } from "../generate.js";
import template from "./adaptive_thinking.rb?raw";

export const MODULE = "AdaptiveThinking";

/** The project's namespace may have its own of these names. */
const CORE_CLASS = /\b(JSON|Hash|String)\b/g;

export interface Style {
  /** The lines that open the modules and classes around it, the outermost first. */
  openers: string[];
  /** With its namespace, where the project writes that in one piece: `A::B::AdaptiveThinking`. */
  name: string;
  quote: '"' | "'";
  inline?: boolean;
}

function nested(code: string, openers: string[]): string {
  return openers.reduceRight(
    (inner, opener) => `${opener}\n${inner.replace(/^(?=.)/gm, "  ")}end\n`,
    code,
  );
}

export function blueprintFor({ openers, name, quote, inline }: Style): Blueprint {
  return {
    template,
    inline,
    finish(filled) {
      const text = filled
        .replace(/^(?! *#).*/gm, (line) => line.replace(/"([^"']*)"/g, `${quote}$1${quote}`))
        .replace(/,(\n *\}\.freeze)/g, "$1")
        .replace(/(< SimpleDelegator\n)\n/, "$1")
        .replace(`module ${MODULE}`, `module ${name}`)
        .replaceAll(`${MODULE}.adapt`, `${name}.adapt`)
        .replace(/^(?! *#).*/gm, (line) =>
          openers.length > 0 ? line.replace(CORE_CLASS, "::$&") : line,
        );
      const start = text.search(/(?:^#.*\n)+module /m);
      return text.slice(0, start) + nested(text.slice(start), openers);
    },
  };
}
