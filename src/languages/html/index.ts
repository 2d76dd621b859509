/** HTML, Vue, Svelte and Astro. Scripts that share a scope are one region. */

import { groupBy } from "../../util/group-by.js";
import type { Span } from "../core/forms.js";
import { joinParts, type Part } from "../core/join.js";
import type { Format, Region, WorthReading } from "../core/language.js";
import { dedentedRegion, linesOf } from "../core/margins.js";
import { javascript } from "../javascript/index.js";
import { readPage, type Script } from "./page.js";
import { withStandIn } from "./stand-in.js";

function partOf(page: string, script: Script): Part {
  const [first, ...lines] = linesOf(page, script);
  if (lines.at(-1)?.text.trim() === "" && !lines.at(-1)?.text.endsWith("\n")) lines.pop();
  const last = lines.at(-1);
  if (first?.text.trim() === "" && last) {
    return dedentedRegion(page, { start: first.end, end: last.end, lines }, javascript, "");
  }
  // Code on the line of its tag has no margin.
  const moved = (offset: number) => script.start + offset;
  return {
    text: page.slice(script.start, script.end),
    toFileOffset: moved,
    toFileSplices: (splices) =>
      splices.map(({ start, end, text }) => ({ start: moved(start), end: moved(end), text })),
  };
}

export function html(extension: string, worthReading: WorthReading): Format {
  function regions(page: string, path: string): Region[] {
    const { scripts, otherCode } = readPage(page, extension);
    const textOf = (spans: Span[]) =>
      spans.map(({ start, end }) => page.slice(start, end)).join("\n");
    const scopes = groupBy(scripts, (script) => (script.isolated ? script : undefined));

    return [...scopes].flatMap(([isolated, own]) => {
      if (!worthReading(textOf(own))) return [];
      const typed = own.find((script) => script.extension !== ".js");
      const parts = own.map((script) => partOf(page, script));
      const region = {
        language: javascript,
        path: path + (typed?.extension ?? ".js"),
        ...joinParts(parts, "\n", "script"),
      };
      // A module sees a page's globals, but an Astro page's scripts run in another process.
      const modules = extension === ".astro" ? [] : scripts.filter((script) => script.isolated);
      return isolated ? region : withStandIn(region, textOf([...otherCode, ...modules]));
    });
  }

  return { regions, unread: (page) => readPage(page, extension).otherCode };
}
