/** What the tool decides in one file, and its diff. */

import { isChanged } from "../../api/run.js";
import type { FileResult, Finding, Outcome, Site } from "../../results.js";
import { groupBy } from "../../util/group-by.js";
import { hanging, wrap } from "../columns.js";
import { type Hunk, hunksBetween } from "../diff.js";
import { codeLine, sentence, visible } from "../plain.js";
import { modelsLabel, originOf, outcomeLabel, seenFrom } from "../wording.js";
import { type Block, HUES, type Style } from "./style.js";

const CONTEXT_LINES = 2;

/** `line 7  label  subject`, with the detail below. */
interface Entry {
  line: number;
  kind: Outcome;
  label: string;
  subject: string;
  detail: string;
}

function siteEntry(site: Site, written: boolean): Entry {
  // Code that works for any model does not hang on where that comes from.
  const origin = site.open ? undefined : originOf(site);
  return {
    line: site.line,
    kind: site.outcome,
    label: outcomeLabel(site, written),
    subject: origin ? `${modelsLabel(site)}, ${origin}` : modelsLabel(site),
    detail: sentence(seenFrom(site.file, site.reason)),
  };
}

function fixEntry({ line, rule, message }: Finding, written: boolean): Entry {
  const label = written ? "fixed" : "to fix";
  return { line, kind: "migrated", label, subject: rule, detail: sentence(message) };
}

/** In order of line. Entries that would read the same are said once, with all their lines. */
function entriesBlock(entries: Entry[], { paint, width }: Style): Block {
  const alike = groupBy(
    entries.toSorted((a, b) => a.line - b.line),
    ({ label, subject, detail }) => `${label} ${subject} ${detail}`,
  );
  return [...alike.values()].flatMap((group) => {
    const [{ kind, label, subject, detail }] = group;
    const numbers = [...new Set(group.map((entry) => entry.line))];
    const place = `${numbers.length > 1 ? "lines" : "line"} ${numbers.join(", ")}`;
    const head = wrap(`${place}  ${label}  ${subject}`, width - 4).map((line, index) =>
      index === 0 ? `  ${line.replace(label, paint[HUES[kind]].bold(label))}` : `    ${line}`,
    );
    return [...head, ...(detail === "" ? [] : hanging("    ", detail, width))];
  });
}

function hunkBlock(hunk: Hunk, digits: number, { paint }: Style): Block {
  const hues = { " ": paint.dim, "-": paint.red, "+": paint.green };
  let number = hunk.oldStart;
  return hunk.lines.map(({ sign, text }) => {
    const gutter = (sign === "+" ? "" : String(++number)).padStart(digits);
    return `  ${paint.dim(gutter)} ${hues[sign](`${sign} ${codeLine(text)}`.trimEnd())}`.trimEnd();
  });
}

export function changeBlocks(
  file: FileResult,
  written: boolean,
  isFixed: (finding: Finding) => boolean,
  style: Style,
): Block[] {
  // A site that is left or trusted is explained by its finding, and an edited one explains its own.
  const findingLines = new Set(file.findings.map((finding) => finding.line));
  const sites = file.sites.filter(
    (site) =>
      !(site.outcome === "needs-review" || site.code === "unverified-guard") ||
      !findingLines.has(site.line),
  );
  const edited = new Set(
    sites
      .filter((site) => site.outcome === "migrated" || site.outcome === "guarded")
      .map((site) => site.line),
  );
  const fixes = file.findings.filter((finding) => finding.fixable && !edited.has(finding.line));
  const entries = [
    ...sites.map((site) => siteEntry(site, written)),
    ...fixes.map((finding) => fixEntry(finding, isFixed(finding))),
  ];

  const hunks = isChanged(file) ? hunksBetween(file.before, file.after, CONTEXT_LINES) : [];
  const digits = Math.max(3, String(hunks.at(-1)?.oldEnd ?? 0).length);
  const [first, ...rest] = [
    entriesBlock(entries, style),
    ...hunks.map((hunk) => hunkBlock(hunk, digits, style)),
  ].filter((block) => block.length > 0);
  const name = style.paint.bold.underline(visible(file.file)) + (file.added ? " (new file)" : "");
  return first ? [[name, ...first], ...rest] : [];
}
