/** Where C#'s adapter goes. */

import { moduleOf } from "../../../analysis/names/program.js";
import { NAMESPACE } from "../../../languages/csharp/namespaces.js";
import type { Project } from "../../../project/project.js";
import { type AdapterClass, type Host, staticClassAdapter } from "../static-class/homes.js";
import template from "./AdaptiveThinking.cs?raw";
import { isListedByName } from "./project-file.js";
import { stepsOf } from "./wraps.js";

/** An adapter in another file's text needs a namespace to hold its `using` directives. */
const INLINE_NAMESPACE = "Adapters";

/** `dotnet run app.cs` compiles that one file. */
const SCRIPT = /^\uFEFF?#[!:]/m;

/** None where a file has several, which may be nested. */
function namespaceIn(text: string): string {
  const [only, other] = new Set(Array.from(text.matchAll(NAMESPACE), (match) => match[1]));
  return only && !other ? only : "";
}

const isFileScoped = (text: string): boolean => [...text.matchAll(NAMESPACE)].some((one) => one[2]);

const inBlock = (namespace: string, code: string): string =>
  `namespace ${namespace}\n{\n${code.replace(/^(?=.)/gm, "    ")}}\n`;

function inNamespace(code: string, { namespace, inline }: AdapterClass, neighbour: string): string {
  const start = inline ? code.indexOf("using ") : code.indexOf("/// <summary>");
  const [above, below] = [code.slice(0, start), code.slice(start)];
  // Inside a namespace, `Anthropic` may mean one of the project's own.
  if (inline) return above + inBlock(namespace, below.replace(/(?<=^using .*= )/gm, "global::"));
  if (!namespace) return code;
  return (
    above +
    (isFileScoped(neighbour) ? `namespace ${namespace};\n\n${below}` : inBlock(namespace, below))
  );
}

function unitOf(path: string, text: string, project: Project): string | undefined {
  const isAlone = path.endsWith(".csx") || SCRIPT.test(text) || isListedByName(path, project);
  return isAlone ? undefined : project.packageOf(path);
}

export const CSHARP_HOST: Host = {
  continuation: 1,
  stepsOf(send, options, existing) {
    const { path, text } = moduleOf(send.node);
    const isClosed = path.endsWith(".csx") || isFileScoped(text);
    if (existing || !isClosed || unitOf(path, text, options.project)) return stepsOf(send, options);
    const message = "a new file would not be compiled, and this one cannot hold another namespace";
    return [...stepsOf(send, options), { code: "unwritable", message }];
  },
  unitOf,
  namespaceOf: (text, inline) => namespaceIn(text) || (inline ? INLINE_NAMESPACE : ""),
  blueprint: (home, neighbour) => ({
    template,
    finish: (code) => inNamespace(code, home, neighbour),
  }),
  reference({ name, namespace }, method, text) {
    const own = namespaceIn(text);
    const isUsed = text.includes(`using ${namespace};`);
    const isInScope = !namespace || isUsed || `${own}.`.startsWith(`${namespace}.`);
    const [first = ""] = namespace.split(".");
    const mayBeShadowed =
      (own !== "" && !`${own}.`.startsWith(`${first}.`)) || own.split(".").includes(first, 1);
    const qualifier = isInScope ? "" : `${mayBeShadowed ? "global::" : ""}${namespace}.`;
    return { text: `${qualifier}${name}.${method}` };
  },
};

export const csharpAdapter = staticClassAdapter(CSHARP_HOST);
