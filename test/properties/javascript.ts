/** Runs a generated project in this process, against an SDK and a `fetch` that only record. */

import { readFileSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { compileFunction } from "node:vm";
import { transformSync } from "esbuild";
import type { Request } from "./api.js";
import type { Job, Language } from "./check.js";
import { API } from "./routes.js";
import { javascript } from "./syntax.js";

const compiled = new Map<string, string>();

/** Adapters, and the files that a migration leaves alone, come again. */
function asCommonJs(text: string) {
  const options = { loader: "ts", format: "cjs", banner: '"use strict";' } as const;
  if (!compiled.has(text)) compiled.set(text, transformSync(text, options).code);
  return compiled.get(text)!;
}

function loader(
  main: string,
  libraries: Record<string, unknown>,
  globals: Record<string, unknown>,
) {
  const modules = new Map<string, { exports: Record<string, (...input: unknown[]) => unknown> }>();
  return function load(path: string) {
    if (!modules.has(path)) {
      const module = { exports: {} };
      modules.set(path, module);
      const code = asCommonJs(readFileSync(path, "utf8"));
      const require = (name: string) =>
        libraries[name] ?? load(join(dirname(path), name.replace(/\.js$/, extname(main))));
      const scope = { module, require, ...globals };
      compileFunction(code, Object.keys(scope))(...Object.values(scope));
    }
    return modules.get(path)!.exports;
  };
}

function execute({ folder, main, inputs, failFirst, alwaysThinking }: Job) {
  let sent: Request[] = [];
  let [requests, calls] = [0, 0];
  function create(given: Request) {
    const request: Request = JSON.parse(JSON.stringify(given));
    sent.push(request);
    if (failFirst && ++requests === 1) throw new Error("overloaded");
    const type = request.thinking?.type ?? (alwaysThinking.includes(request.model) && "adaptive");
    const thinks = type === "enabled" || (type === "adaptive" && calls % 3 === 0);
    const thought = { type: "thinking", thinking: "hm" };
    return { content: [...(thinks ? [thought] : []), { type: "text", text: "ok" }] };
  }
  class Anthropic {
    messages = { create, stream: create };
    beta = { messages: this.messages };
  }
  function fetch(url: string, { body }: { body: string }) {
    const reply = url.startsWith(API) ? create(JSON.parse(body)) : sent.push(JSON.parse(body));
    return { json: () => reply };
  }
  const fs = { readFileSync: (name: string) => readFileSync(join(folder, name), "utf8") };
  const env = { MODEL: "" };
  const libraries = { "@anthropic-ai/sdk": Anthropic, "node:fs": fs };
  try {
    const { ask } = loader(main, libraries, { process: { env }, fetch })(join(folder, main));
    return inputs.map((input, at) => {
      [sent, requests, calls, env.MODEL] = [[], 0, at, input[0]];
      try {
        return { sent, result: ask(...input), error: null };
      } catch (error) {
        return { sent, error: String(error) };
      }
    });
  } catch (error) {
    return String(error);
  }
}

export const JAVASCRIPT: Language = { syntax: javascript, execute: async (job) => execute(job) };
