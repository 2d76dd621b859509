/** Splits a page or a component into its scripts and the code that its markup holds. */

import type { Span } from "../core/forms.js";

export interface Script extends Span {
  /** The extension that it would have as a file. */
  extension: string;
  /** It has a scope of its own. The other scripts of a page share one. */
  isolated: boolean;
}

interface Page {
  scripts: Script[];
  /** Handlers, bindings and interpolations, and scripts in other languages. */
  otherCode: Span[];
}

const FRONT_MATTER = /^(\uFEFF?\s*---)([^]*?\n)---/;
/** Elements whose content is not markup, and comments. */
const RAW_TEXT =
  /<!--[^]*?(?:-->|$)|<(script|style|textarea)(?=[\s>])((?:"[^"]*"|'[^']*'|[^'"<>])*)>(?:(?<=\/>)|([^]*?)(?:<\/\1|$))/gi;
const JAVASCRIPT_TYPE =
  /^(?:|module|(?:text|application)\/(?:javascript|ecmascript|babel|jsx|typescript))$/;
/** Data, templates and saved state, which nothing runs. */
const INERT_TYPE = /json|template|html|importmap|speculationrules|plain|shader|math/;
const DIRECTIVE =
  /(?<=\s)(?:on\w|@|:|#|v-|x-|hx-|href(?=\s*=\s*["']javascript:))[^\s=<>]{0,80}\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]+)|(?<=\s)(?:bind|use|v-model|v-bind)?:[\w.-]+/gi;

function attribute(attributes: string, name: string): string {
  return (
    new RegExp(`\\s${name}\\s*=\\s*["']?([\\w/+-]*)`, "i").exec(attributes)?.[1]?.toLowerCase() ??
    ""
  );
}

/** From each outermost `{` to its match. One that never closes runs to the end. */
function bracesIn(markup: string): Span[] {
  const spans: Span[] = [];
  let depth = 0;
  for (const { 0: brace, index } of markup.matchAll(/[{}]/g)) {
    if (brace === "{" && depth++ === 0) spans.push({ start: index, end: markup.length });
    else if (brace === "}" && depth > 0 && --depth === 0) spans.at(-1)!.end = index + 1;
  }
  return spans;
}

/** `extension` is the page's. */
export function readPage(text: string, extension: string): Page {
  const isComponent = !extension.startsWith(".htm");
  const isAstro = extension === ".astro";
  const page: Page = { scripts: [], otherCode: [] };
  const blank = (found: string) => " ".repeat(found.length);

  const [head = "", opening = "", code] = (isAstro && FRONT_MATTER.exec(text)) || [];
  if (code !== undefined) {
    const start = opening.length;
    page.scripts.push({ start, end: start + code.length, extension: ".ts", isolated: false });
  }

  const body = blank(head) + text.slice(head.length);
  const markup = body.replace(RAW_TEXT, (found, ...groups) => {
    const [tag, attributes, content, index] = groups as [string?, string?, string?, number?];
    if (tag === undefined || attributes === undefined) return blank(found);
    const openingTag = found.slice(0, tag.length + attributes.length + 2);
    const start = (index ?? 0) + openingTag.length;
    const span = { start, end: start + (content?.length ?? 0) };
    const [type, lang] = [attribute(attributes, "type"), attribute(attributes, "lang")];
    if (tag.toLowerCase() === "script" && !INERT_TYPE.test(type) && content?.trim()) {
      const typed = isAstro || /^(?:ts|typescript)$/.test(lang) || type.endsWith("typescript");
      const isolated = isAstro || (!isComponent && type === "module");
      if (JAVASCRIPT_TYPE.test(type) && /^(?:|[jt]sx?|(?:java|type)script)$/.test(lang)) {
        page.scripts.push({
          ...span,
          isolated,
          extension: lang === "tsx" ? ".tsx" : typed ? ".ts" : ".js",
        });
      } else page.otherCode.push(span);
    }
    return openingTag.padEnd(found.length);
  });

  for (const { 0: found, index } of markup.matchAll(DIRECTIVE)) {
    page.otherCode.push({ start: index, end: index + found.length });
  }
  // In plain HTML, braces are prose, or the holes of a server's template.
  if (isComponent) page.otherCode = page.otherCode.concat(bracesIn(markup));
  return page;
}
