/** The manual sites of one file of a project on disk. */

import { join } from "node:path";
import { Program } from "../../src/analysis/names/program.js";
import { flowOf } from "../../src/analysis/forward/flow.js";
import { refuel } from "../../src/analysis/fuel.js";
import { openTree } from "../../src/api/workspace.js";
import { formatOf } from "../../src/languages/formats.js";
import { createProject } from "../../src/project/open.js";
import { findSettings, isManual } from "../../src/scanner/sites/settings.js";
import { EXTERNALS } from "../../src/scanner/externals.js";

export async function manualSites(dir, name) {
  const path = join(dir, name);
  const project = createProject(openTree({ cwd: dir }, ["."]));
  const text = project.readText(path);
  await formatOf(path).prepare?.(text);
  const module = new Program(project, EXTERNALS).add(path, text).modules[0];
  const sites = findSettings(module)
    .filter(isManual)
    .map(
      (setting) => (refuel(), { setting, flow: flowOf(setting.node), requests: [], escapes: [] }),
    );
  return { module, sites };
}
