import { flowOf } from "../../analysis/forward/flow.js";
import { unlessTangled, withFreshFuel } from "../../analysis/fuel.js";
import { valueStoredBy } from "../../analysis/names/bindings.js";
import { accessesNamed } from "../../analysis/names/imports.js";
import { homeOf } from "../../analysis/names/program.js";
import type { Module } from "../../languages/core/language.js";
import { storesResource } from "../../project/gate.js";
import { memo } from "../../util/memo.js";

/** The files that use the module's name for `client.messages`. They may show no other sign of a send. */
export const usersOfStoredResources = memo((module: Module): string[] => {
  if (!storesResource(module.text)) return [];
  const follow = (): string[] =>
    accessesNamed(module, "messages")
      .filter((access) => valueStoredBy(access.parent) === access)
      .flatMap((access) => flowOf(access, "near").routes.flatMap(({ steps }) => steps))
      .map(({ node }) => homeOf(node).file.path);
  return [...new Set(withFreshFuel(() => unlessTangled(follow)))];
});
