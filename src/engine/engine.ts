import { extname } from "node:path";
import type { Span } from "../languages/core/forms.js";
import { Unreadable } from "../languages/core/language.js";
import { formatOf } from "../languages/formats.js";
import { applySplices } from "../languages/core/printing/splices.js";
import type { FileResult } from "../results.js";
import type { Policy } from "../policy.js";
import { FileReport, Passage } from "./file-report.js";
import { wordsOfManualThinking } from "../scanner/sites/lookalikes.js";
import type { Project } from "../project/project.js";
import { analyseRegion } from "./region.js";

export interface Engine {
  /** Loads the parsers that the file needs. JavaScript and TypeScript need no such step. */
  prepare(path: string, text: string): Promise<void>;
  /**
   * Never throws: what it cannot analyse becomes a `not-analysed` finding. With `modelsFrom`, it
   * reports only the sites whose model resolves through one of those files, and edits nothing.
   */
  analyse(path: string, text: string, modelsFrom?: ReadonlySet<string>): FileResult;
  /** The result for a file that passed the byte gate but cannot be read. */
  refuse(path: string, cause: string): FileResult;
}

function causeOf(error: unknown): string {
  if (error instanceof Unreadable) return error.message;
  if (error instanceof RangeError && /call stack/.test(error.message))
    return "the code is nested too deeply";
  return `its analysis failed (${error instanceof Error ? error.message : String(error)})`;
}

function reportUnread(report: FileReport, stretches: Span[]): void {
  const spans = stretches.flatMap((stretch) => wordsOfManualThinking(report.text, stretch));
  if (!spans.length) return;
  const passage = new Passage(report.text);
  for (const span of spans)
    report.addNotAnalysed(passage, span, "it is in a language that is not read");
}

export function createEngine(policy: Policy, project: Project): Engine {
  const reportOn = (path: string, text: string): FileReport =>
    new FileReport(project.displayPath(path), text, policy);

  /** With no syntax to go by, the words alone show where the sites may be. */
  function byWords(path: string, text: string, cause: string, atLeastOne: boolean): FileResult {
    const report = reportOn(path, text);
    const passage = new Passage(text);
    const spans = wordsOfManualThinking(text);
    for (const span of spans.length || !atLeastOne ? spans : [{ start: 0, end: 0 }])
      report.addNotAnalysed(passage, span, cause);
    return report.result();
  }

  function analyse(path: string, text: string, modelsFrom?: ReadonlySet<string>): FileResult {
    const format = formatOf(path);
    const report = reportOn(path, text);
    const unsupported = `${extname(path) || "such"} files are not read`;
    if (!format) return modelsFrom ? report.result() : byWords(path, text, unsupported, false);
    try {
      const splices = format
        .regions(text, path)
        .flatMap((region) => analyseRegion(region, { report, project, modelsFrom }));
      if (!modelsFrom) reportUnread(report, format.unread?.(text) ?? []);
      return report.result(applySplices(text, splices));
    } catch (error) {
      return modelsFrom
        ? reportOn(path, text).result()
        : byWords(path, text, causeOf(error), !(error instanceof Unreadable));
    }
  }

  return {
    prepare: async (path, text) => formatOf(path)?.prepare?.(text),
    analyse,
    refuse: (path, cause) => byWords(path, "", cause, true),
  };
}
