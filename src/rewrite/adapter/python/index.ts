/** The adapter for Python and notebooks. */

import { moduleOf } from "../../../analysis/names/program.js";
import { textEdit } from "../../../edits/code.js";
import { combined, type Fix } from "../../../edits/fix.js";
import type { Edit } from "../../../languages/core/edits.js";
import type { Module } from "../../../languages/core/language.js";
import { localNameFor } from "../../../languages/python/spell/names.js";
import type { Send } from "../../../scanner/sends/send.js";
import { groupBy } from "../../../util/group-by.js";
import type { Obstacle } from "../../obstacle.js";
import type { Adapter, AdapterOptions } from "../contract.js";
import { adapterFiles, extension, obstaclesToExtending } from "../existing.js";
import { newAdapter } from "../generate.js";
import { obstaclesToSpelling } from "../wraps.js";
import { inlineIn, moduleBlueprint } from "./blueprint.js";
import { type Home, homesOf } from "./homes.js";
import { obstaclesOfLibrary } from "./obstacles/index.js";
import { functionFor, partsFor, withTwins, wrapOf } from "./parts.js";

export const pythonAdapter: Adapter = {
  knowsMax: true,

  obstaclesTo(send, options) {
    if (!functionFor(send)) {
      const message = `no adapter knows ${send.dialects[0].name} in Python`;
      return [{ code: "no-adapter", message, at: send.node }];
    }
    return [...obstaclesOfLibrary(send, options), ...obstaclesToWriting(send, options)];
  },

  wrap(sends, options) {
    const byModule = groupBy(sends, ({ node }) => moduleOf(node));
    const fixes = homesOf([...byModule.keys()], options.project).map((home) => {
      const own = [...home.users.keys()].flatMap((module) => byModule.get(module) ?? []);
      return fixAt(home, own, options);
    });
    return combined(fixes);
  },
};

function obstaclesToWriting(send: Send, options: AdapterOptions): Obstacle[] {
  const module = moduleOf(send.node);
  return homesOf([module], options.project).flatMap((home): Obstacle[] => {
    const edited = home.existing
      ? obstaclesToExtending(home.existing, partsFor(send), options)
      : [];
    return [...edited, ...obstaclesToSpelling(send.node, () => fixAt(home, [send], options).edits)];
  });
}

function fixAt(home: Home, sends: Send[], options: AdapterOptions): Fix {
  const [module] = home.users.keys();
  if (!module) return { edits: [] };
  const parts = sends.flatMap(partsFor);
  const distinct = [...groupBy(sends.flatMap(withTwins), ({ node }) => node).values()].map(
    ([first]) => first,
  );
  const { path, existing, users } = home;
  if (!path) return { edits: inlineEdits(module, home, distinct, parts, options) };

  const edits = distinct.map((send) => {
    const user = moduleOf(send.node);
    const needed = { module: users.get(user) ?? "", name: functionFor(send) ?? "", own: true };
    const local = localNameFor(user, needed);
    return wrapOf(send, local, [{ ...needed, local }]);
  });
  return {
    edits,
    files: adapterFiles({ path, existing }, moduleBlueprint(module), parts, options),
  };
}

function inlineEdits(
  module: Module,
  { existing }: Home,
  sends: Send[],
  parts: string[],
  options: AdapterOptions,
): Edit[] {
  const inline = inlineIn(module, existing);
  const splice = existing && extension(existing, inline.blueprint, parts, options);
  const definition = existing ? undefined : newAdapter(inline.blueprint, parts, options);
  const imports = inline.importsOf(definition ?? splice?.text ?? "");
  const wraps = sends.map((send) => {
    const name = inline.nameOf(functionFor(send) ?? "");
    return wrapOf(
      send,
      name,
      definition ? [...imports, { module: "", name, definition }] : imports,
    );
  });
  return splice ? [...wraps, textEdit(module, splice)] : wraps;
}
