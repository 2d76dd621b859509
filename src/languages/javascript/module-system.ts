import type { Module } from "../core/language.js";

/** The module system that a file's name or its code shows. A classic script shows none. */
export function moduleSystemOf({ path, text, body }: Module): "es" | "commonjs" | undefined {
  if (/\.cjs$/i.test(path)) return "commonjs";
  const isEs = body.statements.some(({ start }) =>
    /^(import|export)\b(?!\s*\()/.test(text.slice(start, start + 20)),
  );
  if (isEs || /\.m[jt]s$/i.test(path)) return "es";
  return /\brequire\(|\bmodule\.exports\b|^exports\./m.test(text) ? "commonjs" : undefined;
}
