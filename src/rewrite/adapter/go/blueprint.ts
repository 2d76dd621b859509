import { goModuleOf } from "../../../languages/go/packages.js";
import type { Blueprint } from "../generate.js";
import template from "./adapter.go?raw";

/** The package of its own that the adapter has when several of the project's call it. */
export const SHARED_PACKAGE = "adaptivethinking";

const SDK = "github.com/anthropics/anthropic-sdk-go";

/** The SDK under any major version, or a fork of it. */
export const SDK_MODULE = /\/anthropic-sdk-go(\/v\d+)?$/;

/** The SDK that an adapter at that path imports. */
export function sdkFor(path: string): string {
  return goModuleOf(path)?.requires.find((name) => SDK_MODULE.test(name)) ?? SDK;
}

const FUNCTION = /\badapt(?=[A-Z])/g;
const IMPORTS = /^import \(\n([^)]*)\)\n\n/m;
const TABLE = /(?:^\t"\w+": \d+,\n)+/m;

export const exported = (text: string): string => text.replace(FUNCTION, "Adapt");

export function importsIn(text: string): string[] {
  return [...(IMPORTS.exec(text)?.[1] ?? "").matchAll(/"(.+)"/g)].map(([, path = ""]) => path);
}

/** The names that the adapter may declare or import, which its package must leave free. */
export const ADAPTER_NAMES = [
  ...[...template.matchAll(/^(?:func|var) (\w+)|^\t(\w+) += (?:\d|regexp)/gm)].map(
    ([, declared, grouped]) => declared ?? grouped ?? "",
  ),
  ...importsIn(template.replaceAll("\r", "")).map((path) => path.replace(/.*\//, "")),
];

function aligned(table: string): string {
  const width = Math.max(...table.split("\n").map((row) => row.indexOf(" ")));
  return table.replace(/^\t\S+/gm, (key) => key.padEnd(width));
}

/** An inline adapter's imports come before its header, where they are left out. */
export function blueprintFor(packageName: string, sdk = SDK, inline = false): Blueprint {
  const isShared = packageName === SHARED_PACKAGE;
  return {
    template,
    inline,
    flags: isShared ? ["shared"] : [],
    finish(filled) {
      const text = (isShared ? exported(filled) : filled)
        .replace(/^package \w+/m, `package ${packageName}`)
        .replace(SDK, sdk)
        .replace(/(?:^\t"[^"/]+\.[^"]*"\n)+/m, (lines) => lines.split(/^/m).sort().join(""))
        .replace("\n\n)", "\n)")
        .replace(TABLE, aligned)
        .replace(/\n+$/, "\n");
      const [imports = ""] = IMPORTS.exec(text) ?? [];
      if (!inline) return text;
      return text.replace(imports, "").replace("// template:header", `${imports}$&`);
    },
  };
}
