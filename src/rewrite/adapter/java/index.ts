/** Where Java's adapter goes. */

import { dirname, sep } from "node:path";
import { packageIn } from "../../../languages/java/namespaces.js";
import { type Host, staticClassAdapter } from "../static-class/homes.js";
import template from "./AdaptiveThinking.java?raw";
import { stepsOf } from "./wraps.js";

/** `java Main.java` and JBang compile that one file. */
const SCRIPT = /^(#!|\/\/\/usr\/bin\/env|\/\/DEPS )/m;
const MAIN = /\bvoid\s+main\s*\(/;

/** Imports must open a file, so a class that follows the project's code writes its names in full. */
function withoutImports(code: string): string {
  const imports = /^import ([\w.]+\.(\w+));\n/gm;
  return [...code.matchAll(imports)]
    .reduce(
      (text, [, path = "", name]) => text.replace(new RegExp(`(?<![\\w.])${name}\\b`, "g"), path),
      code.replace(imports, ""),
    )
    .replace("\n\n\n", "\n\n")
    .replace("public final class", "final class");
}

export const JAVA_HOST: Host = {
  continuation: 2,
  stepsOf,
  unitOf(path, text, project) {
    const name = packageIn(text);
    const folder = dirname(path);
    const hasBuild = ["pom.xml", "build.gradle", "build.gradle.kts"].some(
      (file) => project.readText(project.packageOf(path) + sep + file) !== undefined,
    );
    if (SCRIPT.test(text) || (!name && !hasBuild && MAIN.test(text))) return undefined;
    const tail = sep + name.replaceAll(".", sep);
    return name && folder.endsWith(tail) ? folder.slice(0, -tail.length) : folder;
  },
  namespaceOf: (text, inline) => (inline ? "" : packageIn(text)),
  blueprint: ({ inline, namespace }) => ({
    template,
    finish: inline
      ? withoutImports
      : (code) => (namespace ? `package ${namespace};\n\n${code}` : code),
  }),
  reference({ name, namespace }, method, text) {
    const isImported = namespace !== "" && namespace !== packageIn(text);
    if (isImported && !/^import\s+(?!static)/m.test(text)) {
      return { text: `${namespace}.${name}.${method}` };
    }
    const needs = isImported ? [{ module: namespace, name }] : [];
    return { text: `${name}.${method}`, needs };
  },
};

export const javaAdapter = staticClassAdapter(JAVA_HOST);
