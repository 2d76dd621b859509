/** An ESLint flat-config plugin. A file is analysed once, and each rule reports its own share. */

import type { ESLint, Linter, Rule, SourceCode } from "eslint";
import { RULES } from "../../transforms/index.js";
import { newFindings, openBaseline } from "../api/baseline.js";
import { isCovered, migrateScript } from "../api/text.js";
import { workingDirectory } from "../api/workspace.js";
import { checkConfig } from "../config/check.js";
import { findConfig } from "../config/find.js";
import { mergeOptions, type Options } from "../config/options.js";
import { NAME, VERSION } from "../product.js";
import { passesGate } from "../project/gate.js";
import type { FileResult, Finding } from "../results.js";
import { messageFor, PREFIX } from "./eslint-message.js";

interface Analysis {
  /** The rules that are on for this file. */
  enabled: Set<string>;
  result?: { findings: Finding[]; fix: Rule.Fix | undefined };
}

const analyses = new WeakMap<SourceCode, Analysis>();

function optionsFor({ cwd, settings }: Rule.RuleContext, enabled: Set<string>): Options {
  const found = findConfig(cwd);
  const data: unknown = settings[PREFIX] ?? {};
  const options = mergeOptions(
    found ? checkConfig(found) : {},
    checkConfig({ label: `settings["${PREFIX}"]`, folder: cwd, data }),
  );
  const off = RULES.filter(({ name }) => !enabled.has(name)).map(
    ({ name }) => [name, "off"] as const,
  );
  return { ...options, cwd, rules: { ...options.rules, ...Object.fromEntries(off) } };
}

/** A file's edits share helpers and imports, so they make one fix. */
function wholeFix({ before, after }: FileResult): Rule.Fix {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { range: [head, before.length - tail], text: after.slice(head, after.length - tail) };
}

/** ESLint drops a disabled report, but another report's fix would still edit that place. */
function hasDisabledPart(source: SourceCode, findings: Finding[]): boolean {
  const fixable = findings.filter((finding) => finding.fixable);
  return source.getAllComments().some(({ value, loc }) => {
    const directive = /^\s*eslint-disable(-line|-next-line)?(?=\s|$)(.*?)(?:\s--\s|$)/s.exec(value);
    if (!directive || !loc) return false;
    const [, reach, names = ""] = directive;
    const line = loc.end.line + (reach === "-next-line" ? 1 : 0);
    return fixable.some(
      (finding) =>
        (names.trim() === "" || names.includes(`/${finding.rule}`)) &&
        (reach ? finding.line === line : finding.line >= line),
    );
  });
}

function analyse(context: Rule.RuleContext, enabled: Set<string>): Required<Analysis>["result"] {
  const { filename, sourceCode } = context;
  const options = passesGate(sourceCode.text) ? optionsFor(context, enabled) : undefined;
  if (!options || !isCovered(filename, options)) return { findings: [], fix: undefined };
  const result = migrateScript(sourceCode.text, filename, options);
  const baseline = openBaseline(options, workingDirectory(context.cwd));
  return {
    findings: (baseline ? newFindings(result, baseline) : result.findings).map((finding) => ({
      ...finding,
      message: messageFor(finding, result.sites, options),
    })),
    fix: hasDisabledPart(sourceCode, result.findings) ? undefined : wholeFix(result),
  };
}

function createRule({ name, summary }: (typeof RULES)[number]): Rule.RuleModule {
  return {
    meta: { type: "problem", docs: { description: summary }, fixable: "code", schema: [] },
    create(context) {
      const analysis = analyses.get(context.sourceCode) ?? { enabled: new Set() };
      analyses.set(context.sourceCode, analysis);
      analysis.enabled.add(name);
      return {
        Program() {
          const { findings, fix } = (analysis.result ??= analyse(context, analysis.enabled));
          for (const finding of findings.filter(({ rule }) => rule === name)) {
            context.report({
              message: finding.message,
              loc: {
                start: { line: finding.line, column: finding.column - 1 },
                end: { line: finding.endLine, column: finding.endColumn - 1 },
              },
              fix: finding.fixable && fix ? () => fix : undefined,
            });
          }
        },
        // An editor may lint the same text again, after the files that it imports have changed.
        "Program:exit": () => analyses.delete(context.sourceCode),
      };
    },
  };
}

const recommended: Linter.Config = {
  name: `${PREFIX}/recommended`,
  rules: Object.fromEntries(
    RULES.map(({ name, severity }) => [
      `${PREFIX}/${name}`,
      severity === "error" ? "error" : "warn",
    ]),
  ),
};

const plugin: ESLint.Plugin & { configs: { recommended: Linter.Config } } = {
  meta: { name: NAME, version: VERSION },
  rules: Object.fromEntries(RULES.map((rule) => [rule.name, createRule(rule)])),
  configs: { recommended },
};
recommended.plugins = { [PREFIX]: plugin };

export default plugin;
