/** Collects one file's sites and findings, under its suppression comments and the config's severities. */

import { notAnalysed, notAnalysedMessage } from "../../transforms/not-analysed.js";
import type { Rule } from "./rule.js";
import {
  unusedSuppression,
  unusedSuppressionMessage,
} from "../../transforms/unused-suppression.js";
import type { Span } from "../languages/core/forms.js";
import type { FileResult, Finding, Note, Severity, Site } from "../results.js";
import type { Policy } from "../policy.js";
import { Directives, ignoresWholeFile } from "./directives.js";
import { type Position, positionsIn } from "../util/lines.js";

/** A text within the file, with its own comments and offsets. */
export class Passage {
  readonly directives: Directives;

  constructor(
    text: string,
    readonly toFileOffset: (offset: number) => number = (offset) => offset,
  ) {
    this.directives = new Directives(text);
  }
}

export class FileReport {
  readonly #sites: Site[] = [];
  readonly #findings = new Map<string, Finding>();
  readonly #notes = new Set<Note>();
  readonly #ignored: boolean;
  readonly position: (offset: number) => Position;

  constructor(
    readonly file: string,
    readonly text: string,
    readonly policy: Policy,
  ) {
    this.#ignored = ignoresWholeFile(text);
    this.position = positionsIn(text);
  }

  /** `places` are the site and, if it is elsewhere, the finding. */
  isSilenced(rule: string, passage: Passage, places: Span[]): boolean {
    const commented = places.some(({ start }) => passage.directives.ignoring(start, rule).length);
    return this.#ignored || commented || this.policy.severities[rule] === "off";
  }

  /** Returns whether it was reported, which it is unless silenced. */
  addFinding(
    rule: Rule,
    passage: Passage,
    places: [Span, ...Span[]],
    details: { message: string; severity?: Severity; fixable?: boolean },
  ): boolean {
    for (const { start } of places)
      for (const directive of passage.directives.ignoring(start, rule.name)) directive.used = true;
    const configured = this.policy.severities[rule.name];
    if (configured === "off" || this.isSilenced(rule.name, passage, places)) return false;
    const [{ start, end }] = places;
    const { line, column } = this.position(passage.toFileOffset(start));
    const { line: endLine, column: endColumn } = this.position(passage.toFileOffset(end));
    const { message, fixable = false } = details;
    const severity = configured ?? details.severity ?? rule.severity;
    const finding = {
      file: this.file,
      line,
      column,
      endLine,
      endColumn,
      rule: rule.name,
      severity,
      message,
      fixable,
    };
    this.#findings.set([line, column, rule.name, message].join(), finding);
    return true;
  }

  addSite(
    passage: Passage,
    { start }: Span,
    site: Omit<Site, "file" | "line">,
    notes: Note[] = [],
  ): void {
    this.#sites.push({
      file: this.file,
      line: this.position(passage.toFileOffset(start)).line,
      ...site,
    });
    for (const note of notes) this.#notes.add(note);
  }

  addNotAnalysed(passage: Passage, span: Span, cause: string): void {
    const reported = this.addFinding(notAnalysed, passage, [span], {
      message: notAnalysedMessage(cause),
    });
    const outcome = reported ? "needs-review" : "suppressed";
    this.addSite(passage, span, {
      outcome,
      models: [],
      open: true,
      modelOrigin: "",
      reason: cause,
      settledBy: [],
    });
  }

  addUnusedSuppressions(passage: Passage): void {
    for (const directive of passage.directives.all) {
      if (directive.kind !== "ignore" || directive.used) continue;
      this.addFinding(unusedSuppression, new Passage("", passage.toFileOffset), [directive], {
        message: unusedSuppressionMessage(directive.names),
      });
    }
  }

  result(after = this.text): FileResult {
    return {
      file: this.file,
      before: this.text,
      after,
      sites: this.#sites.toSorted((a, b) => a.line - b.line),
      findings: [...this.#findings.values()].sort((a, b) => a.line - b.line || a.column - b.column),
      notes: [...this.#notes],
    };
  }
}
