/** An adapter that is one class of static methods, as in Java and C#. */

import { basename, extname, join } from "node:path";
import { moduleOf } from "../../../analysis/names/program.js";
import { call, source, textEdit } from "../../../edits/code.js";
import { combined, type Fix } from "../../../edits/fix.js";
import type { Code, Edit, Splice } from "../../../languages/core/edits.js";
import type { Expression } from "../../../languages/core/forms.js";
import type { Module } from "../../../languages/core/language.js";
import { applySplices, insertion } from "../../../languages/core/printing/splices.js";
import type { Project } from "../../../project/project.js";
import { packageFilesMentioning } from "../../../project/search.js";
import type { Send } from "../../../scanner/sends/send.js";
import { groupBy } from "../../../util/group-by.js";
import type { Obstacle } from "../../obstacle.js";
import type { Adapter, AdapterOptions } from "../contract.js";
import {
  adapterIn,
  type Existing,
  extension,
  findAdapters,
  obstaclesToExtending,
} from "../existing.js";
import { type Blueprint, newAdapter } from "../generate.js";
import { inStyleOf, licenceOf, lineBreakBefore } from "./style.js";

/** The class's name in every template. */
const USUAL_NAME = "AdaptiveThinking";

/** How one send goes through the adapter. */
export interface Wrap {
  /** What is handed to the method. */
  node: Expression;
  method: string;
  parts: string[];
  moreArguments?: Code[];
  /** Text to put in place of the start of `node`, which names its type. */
  opening?: { length: number; text: string };
}

/** Where an adapter is. */
export interface Home {
  name: string;
  /** A Java package or a C# namespace. Empty for none. */
  namespace: string;
  inline: boolean;
}

export interface Host {
  extension: string;
  /** The levels by which the rest of a long line is indented. */
  continuation: number;
  wrapOf(send: Send, project: Project, existing: Existing | undefined): Wrap | Obstacle;
  /** Files with the same key can share an adapter. None, if a file beside it would not be compiled. */
  unitOf(path: string, text: string, project: Project): string | undefined;
  /** Why the file cannot hold an adapter. */
  obstacleToInlining?(module: Module): Obstacle | undefined;
  namespaceOf(text: string, inline: boolean): string;
  /** For an adapter at that home, beside the text. */
  blueprint(home: Home, neighbour: string): Blueprint;
  /** What comes before the header in a file of its own. */
  preamble(home: Home): string;
  /** The method, as it can be named after this text. */
  reference(home: Home, method: string, above: string): Verbatim;
}

type Verbatim = Extract<Code, { kind: "verbatim" }>;

interface Wrapped extends Wrap {
  module: Module;
}

export function staticClassAdapter(host: Host): Adapter {
  const unitOf = ({ path, text }: Pick<Module, "path" | "text">, project: Project) =>
    host.unitOf(path, text, project);

  function existingFor(module: Module, project: Project): Existing | undefined {
    const unit = unitOf(module, project);
    const own = adapterIn(module.path, module.text);
    if (own || unit === undefined) return own;
    const found = findAdapters(project, module.path, [host.extension]);
    return found.find((existing) => unitOf(existing, project) === unit);
  }

  /** `shared` tells that another new adapter of this run has the usual name. */
  function newHome(module: Module, project: Project, shared: boolean): Home {
    const inline = unitOf(module, project) === undefined;
    const word = new RegExp(String.raw`\b${USUAL_NAME}\b`);
    const isTaken = packageFilesMentioning(project, USUAL_NAME, [host.extension], module.path).some(
      (path) => word.test(withoutComments(project.readText(path) ?? "")),
    );
    const stem = basename(module.path, extname(module.path)).replace(/^[^a-z]+|\W/gi, "");
    const name = isTaken || shared ? `${stem}${USUAL_NAME}` : USUAL_NAME;
    return { name, inline, namespace: host.namespaceOf(module.text, inline) };
  }

  function homeOf({ text, start, inline }: Existing): Home {
    const name = /\b(?:final|static) class (\w+)/.exec(text.slice(start))?.[1] ?? USUAL_NAME;
    const namespace = host.namespaceOf(inline ? text.slice(start) : text, inline);
    return { name, inline, namespace };
  }

  function blueprintFor(home: Home, neighbour: string): Blueprint {
    const blueprint = host.blueprint(home, neighbour);
    const finish = (text: string): string => {
      const named = text.replaceAll(USUAL_NAME, home.name);
      return inStyleOf(neighbour, blueprint.finish?.(named) ?? named);
    };
    return { ...blueprint, inline: home.inline, finish };
  }

  /** The adapter for files that share one, and their edits. */
  function fixFor(wraps: [Wrapped, ...Wrapped[]], options: AdapterOptions, shared: boolean): Fix {
    const { project } = options;
    // Nothing can import from Java's unnamed package.
    const { module } = wraps.find((one) => host.namespaceOf(one.module.text, false)) ?? wraps[0];
    const existing = existingFor(module, project);
    const home = existing ? homeOf(existing) : newHome(module, project, shared);
    const blueprint = blueprintFor(home, module.text);
    const parts = wraps.flatMap((one) => one.parts);
    const edits = wraps.flatMap((one) =>
      editsOf(
        one,
        host.reference(home, one.method, one.module.text.slice(0, one.node.start)),
        host.continuation,
      ),
    );
    const inlined = (splice: Splice): Fix => ({ edits: [...edits, textEdit(module, splice)] });

    if (existing) {
      const change = extension(existing, blueprint, parts, options);
      if (!change) return { edits };
      if (existing.inline) return inlined(change);
      const { path, text } = existing;
      return { edits, files: [{ path, text: applySplices(text, [change]) }] };
    }
    const text = newAdapter(blueprint, parts, options);
    const { length } = module.text;
    if (home.inline) {
      const gap = module.text.endsWith("\n") ? "\n" : "\n\n";
      return inlined(insertion(length, inStyleOf(module.text, gap) + text));
    }
    const preamble = licenceOf(module.text) + inStyleOf(module.text, host.preamble(home));
    const path = join(module.path, "..", home.name + host.extension);
    return { edits, files: [{ path, text: preamble + text }] };
  }

  return {
    obstaclesTo(send, options) {
      const module = moduleOf(send.node);
      const existing = existingFor(module, options.project);
      const wrap = host.wrapOf(send, options.project, existing);
      if ("code" in wrap) return [{ at: send.node, ...wrap }];
      if (existing) return obstaclesToExtending(existing, wrap.parts, options);
      const isAlone = unitOf(module, options.project) === undefined;
      const obstacle = isAlone ? host.obstacleToInlining?.(module) : undefined;
      return obstacle ? [{ at: send.node, ...obstacle }] : [];
    },

    wrap(sends, options) {
      const { project } = options;
      const byNode = new Map<Expression, Wrapped>();
      for (const send of sends) {
        const module = moduleOf(send.node);
        const wrap = host.wrapOf(send, project, existingFor(module, project));
        if ("code" in wrap) throw new Error(`A send with an obstacle was wrapped: ${wrap.message}`);
        byNode.set(wrap.node, { ...wrap, module });
      }
      const wraps = [...byNode.values()].sort((a, b) => compare(a.module.path, b.module.path));
      const units = groupBy(wraps, ({ module }) => unitOf(module, project) ?? module.path);
      const fixes = [...units.values()].map((unit, index) => fixFor(unit, options, index > 0));
      return combined(fixes);
    },
  };
}

const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);

const withoutComments = (text: string): string => text.replace(/^[ \t]*(\/\/|\/?\*).*/gm, "");

function editsOf(wrap: Wrapped, callee: Verbatim, continuation: number): Edit[] {
  const { node, module, moreArguments = [], opening } = wrap;
  if (opening) {
    const text = `${callee.text}(${opening.text}`;
    return [
      textEdit(module, { start: node.start, end: node.start + opening.length, text }),
      textEdit(module, insertion(node.end, ")")),
    ];
  }
  const gap = lineBreakBefore(node, module.text, callee.text.length + 2, continuation);
  return [
    ...(gap ? [textEdit(module, gap)] : []),
    { kind: "replace", node, code: call(callee, source(node), ...moreArguments) },
  ];
}
