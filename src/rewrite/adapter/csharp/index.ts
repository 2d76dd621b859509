/** Where C#'s adapter goes. */

import { NAMESPACE } from "../../../languages/csharp/namespaces.js";
import { type Home, type Host, staticClassAdapter } from "../static-class/adapter.js";
import template from "./AdaptiveThinking.cs?raw";
import { isListedByName } from "./project-file.js";
import { wrapOf } from "./wraps.js";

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

function inNamespace(code: string, { namespace, inline }: Home, neighbour: string): string {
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

export const CSHARP_HOST: Host = {
  extension: ".cs",
  continuation: 1,
  wrapOf,
  unitOf(path, text, project) {
    const isAlone = path.endsWith(".csx") || SCRIPT.test(text) || isListedByName(path, project);
    return isAlone ? undefined : project.packageOf(path);
  },
  obstacleToInlining({ path, text }) {
    if (!path.endsWith(".csx") && !isFileScoped(text)) return undefined;
    const message = "a new file would not be compiled, and this one cannot hold another namespace";
    return { code: "unwritable", message };
  },
  namespaceOf: (text, inline) => namespaceIn(text) || (inline ? INLINE_NAMESPACE : ""),
  blueprint: (home, neighbour) => ({
    template,
    finish: (code) => inNamespace(code, home, neighbour),
  }),
  preamble: () => "",
  reference({ name, namespace }, method, text) {
    const own = namespaceIn(text);
    const isUsed = text.includes(`using ${namespace};`);
    const isInScope = !namespace || isUsed || `${own}.`.startsWith(`${namespace}.`);
    const [first = ""] = namespace.split(".");
    const mayBeShadowed =
      (own !== "" && !`${own}.`.startsWith(`${first}.`)) || own.split(".").includes(first, 1);
    const qualifier = isInScope ? "" : `${mayBeShadowed ? "global::" : ""}${namespace}.`;
    return { kind: "verbatim", text: `${qualifier}${name}.${method}` };
  },
};

export const csharpAdapter = staticClassAdapter(CSHARP_HOST);
