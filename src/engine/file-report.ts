/** Collects one file's sites and findings, under the config's severities. */

import type { Span } from "../languages/core/forms.js";
import type { Policy } from "../policy.js";
import type { FileResult, Finding, Note, Site } from "../results.js";
import type { Overlaid } from "../rewrite/moves/overlay.js";
import { type Position, positionsIn } from "../util/lines.js";
import { ignoresWholeFile } from "./directives.js";

type Details = Omit<Finding, "file" | "line" | "column" | "endLine" | "endColumn">;

export class FileReport {
  readonly sites: Site[] = [];
  readonly notes = new Set<Note>();
  readonly dependsOn = new Set<string>();
  readonly position: (offset: number) => Position;
  readonly #findings = new Map<string, Finding>();
  readonly #ignored: boolean;
  /** What is on disk, where `text` has a move's new ids. */
  readonly before: string;
  after: string;
  added = false;

  constructor(
    readonly file: string,
    readonly text: string,
    readonly policy: Policy,
    overlaid?: Overlaid,
  ) {
    this.#ignored = ignoresWholeFile(text);
    this.before = overlaid?.before ?? text;
    const position = positionsIn(this.before);
    this.position = (offset) => position(overlaid?.offsetBefore(offset) ?? offset);
    this.after = text;
  }

  /** The span is in the file. Returns the finding, unless its rule is turned off. */
  addFinding({ start, end }: Span, details: Details): Finding | undefined {
    const configured = this.policy.severities[details.rule];
    if (configured === "off" || this.#ignored) return undefined;
    const { line, column } = this.position(start);
    const { line: endLine, column: endColumn } = this.position(end);
    const severity = configured ?? details.severity;
    const given = Object.entries(details).filter(([, value]) => value !== undefined);
    const finding = {
      file: this.file,
      line,
      column,
      endLine,
      endColumn,
      ...(Object.fromEntries(given) as Details),
      severity,
    };
    this.#findings.set([line, column, details.rule, details.message].join(), finding);
    return finding;
  }

  get isClean(): boolean {
    return [...this.#findings.values()].every(({ severity }) => severity === "note");
  }

  addSite(offset: number, site: Omit<Site, "file" | "line">): void {
    this.sites.push({ file: this.file, line: this.position(offset).line, ...site });
  }

  result(): FileResult {
    return {
      file: this.file,
      before: this.before,
      after: this.after,
      ...(this.added && { added: true }),
      ...(this.dependsOn.size > 0 && { dependsOn: [...this.dependsOn] }),
      sites: this.sites.toSorted((a, b) => a.line - b.line),
      findings: [...this.#findings.values()].sort((a, b) => a.line - b.line || a.column - b.column),
      notes: [...this.notes],
    };
  }
}
