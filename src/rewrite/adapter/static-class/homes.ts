/** Where an adapter goes that is one class of static methods, as in Java and C#. */

import { basename, extname, join } from "node:path";
import { moduleOf } from "../../../analysis/names/program.js";
import { textEdit } from "../../../edits/code.js";
import type { Module } from "../../../languages/core/language.js";
import type { Project } from "../../../project/project.js";
import type { Adapter, Callee, Home } from "../contract.js";
import type { Blueprint } from "../generate.js";
import { asCall } from "../wrap.js";
import { textsMentioning } from "./sends.js";
import { inStyleOf, licenceOf, lineBreakBefore } from "./style.js";

/** The class's name in every template. */
const USUAL_NAME = "AdaptiveThinking";

export interface AdapterClass {
  name: string;
  /** A Java package or a C# namespace. Empty for none. */
  namespace: string;
  inline: boolean;
}

export interface Host {
  /** The levels by which the rest of a long line is indented. */
  continuation: number;
  stepsOf: Adapter["stepsOf"];
  /** Files with the same key can share an adapter. None, if a file beside it would not be compiled. */
  unitOf(path: string, text: string, project: Project): string | undefined;
  namespaceOf(text: string, inline: boolean): string;
  /** For that class, beside the text. */
  blueprint(own: AdapterClass, neighbour: string): Blueprint;
  /** The method, as it can be named after this text. */
  reference(own: AdapterClass, method: string, above: string): Callee;
}

const withoutComments = (text: string): string => text.replace(/^[ \t]*(\/\/|\/?\*).*/gm, "");

export function staticClassAdapter(host: Host): Adapter {
  type Source = Pick<Module, "path" | "text">;
  const unitOf = ({ path, text }: Source, project: Project) => host.unitOf(path, text, project);

  function homeAt(
    path: string,
    own: AdapterClass,
    like: Module,
    unit: string | undefined,
    project: Project,
  ): Home {
    const blueprint = host.blueprint(own, like.text);
    const finish = (text: string): string => {
      const named = text.replaceAll(USUAL_NAME, own.name);
      const code = inStyleOf(like.text, blueprint.finish?.(named) ?? named);
      return own.inline ? code : licenceOf(like.text) + code;
    };
    const reaches = (module: Module): boolean =>
      own.inline ? module.path === path : unit !== undefined && unitOf(module, project) === unit;
    return {
      path,
      blueprint: () => ({ ...blueprint, inline: own.inline, finish }),
      reach: (module) =>
        reaches(module)
          ? {
              callee: ({ name, node }) =>
                host.reference(own, name, module.text.slice(0, node.start)),
            }
          : undefined,
    };
  }

  return {
    stepsOf: host.stepsOf,

    spell(wrap, callee) {
      const module = moduleOf(wrap.node);
      const gap = lineBreakBefore(
        wrap.node,
        module.text,
        callee.text.length + 2,
        host.continuation,
      );
      return [...(gap ? [textEdit(module, gap)] : []), ...asCall(wrap, callee)];
    },

    homeOf(existing, project, user) {
      const { path, text, start, inline } = existing;
      const name = /\b(?:final|static) class (\w+)/.exec(text.slice(start))?.[1] ?? USUAL_NAME;
      const namespace = host.namespaceOf(inline ? text.slice(start) : text, inline);
      return homeAt(path, { name, inline, namespace }, user, unitOf(existing, project), project);
    },

    newHome(modules, project, earlier) {
      const unit = unitOf(modules[0], project);
      const inline = unit === undefined;
      // Nothing can import from Java's unnamed package.
      const canHost = (one: Module): boolean =>
        !inline && unitOf(one, project) === unit && host.namespaceOf(one.text, false) !== "";
      const like = modules.find(canHost) ?? modules[0];
      const { path, text } = like;
      const word = new RegExp(String.raw`\b${USUAL_NAME}\b`);
      const isTaken = textsMentioning(USUAL_NAME, path, project).some((one) =>
        word.test(withoutComments(one)),
      );
      const stem = basename(path, extname(path)).replace(/^[^a-z]+|\W/gi, "");
      const name = isTaken || earlier.length > 0 ? `${stem}${USUAL_NAME}` : USUAL_NAME;
      const own = { name, inline, namespace: host.namespaceOf(text, inline) };
      return homeAt(
        inline ? path : join(path, "..", name + extname(path)),
        own,
        like,
        unit,
        project,
      );
    },
  };
}
