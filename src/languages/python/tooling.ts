/** What a project's Ruff, Black or mypy configuration asks of new code. */

import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "smol-toml";
import { memo } from "../../util/memo.js";
import type { Module } from "../core/language.js";

export interface Tooling {
  /** Absent when no formatter is configured. */
  width?: number;
  quote?: '"' | "'";
  /** Ruff's UP047 is on: it wants generic functions in the syntax of Python 3.12. */
  wantsTypeParameters?: boolean;
  /** Each imported name has a statement of its own. */
  singleImports?: boolean;
  /** mypy refuses `Any` in an annotation. */
  bansAny?: boolean;
}

type Table = Record<string, unknown>;

const DEFAULT_WIDTH = 88;

export const toolingOf = memo(({ path }: Module): Tooling => {
  let python: string | undefined;
  let bansAny = false;
  for (let folder = dirname(path); ; folder = dirname(folder)) {
    const pyproject = readToml(join(folder, "pyproject.toml"));
    const tools = tableAt(pyproject, "tool");
    const required = tableAt(pyproject, "project")?.["requires-python"];
    python ??= typeof required === "string" ? required : undefined;
    bansAny ||= tableAt(tools, "mypy")?.["disallow_any_explicit"] === true;
    const ruff =
      readToml(join(folder, ".ruff.toml")) ??
      readToml(join(folder, "ruff.toml")) ??
      tableAt(tools, "ruff");
    const black = tableAt(tools, "black");
    if (ruff ?? black) return { ...layoutOf(ruff, black), ...lintOf(ruff ?? {}, python), bansAny };
    if (existsSync(join(folder, ".git")) || dirname(folder) === folder)
      return { ...lintOf({}, python), bansAny };
  }
});

function layoutOf(ruff: Table | undefined, black: Table | undefined): Tooling {
  const width = Number(ruff?.["line-length"] ?? black?.["line-length"] ?? DEFAULT_WIDTH);
  const style = tableAt(ruff, "format")?.["quote-style"];
  return {
    width: width > 0 ? width : DEFAULT_WIDTH,
    quote: style === "single" ? "'" : style === "double" ? '"' : undefined,
  };
}

function lintOf(ruff: Table, python = ""): Tooling {
  const lint = { ...ruff, ...tableAt(ruff, "lint") };
  const target = typeof ruff["target-version"] === "string" ? ruff["target-version"] : python;
  const minor = Number(/(?:py3|[>~=]=?\s*3\.)(\d+)/.exec(target)?.[1]);
  const names = (key: string): boolean =>
    [lint[key]].flat().some((rule) => /^(ALL|UP(0|04|047)?)$/.test(String(rule)));
  const isSelected = !("select" in lint) || names("select") || names("extend-select");
  return {
    wantsTypeParameters: minor >= 12 && isSelected && !names("ignore"),
    singleImports: tableAt(lint, "isort")?.["force-single-line"] === true,
  };
}

function tableAt(table: Table | undefined, key: string): Table | undefined {
  const value = table?.[key];
  return typeof value === "object" && value !== null ? (value as Table) : undefined;
}

function readToml(path: string): Table | undefined {
  try {
    return parse(readFileSync(path, "utf8").replace(/^\uFEFF/, ""));
  } catch {
    return undefined;
  }
}
