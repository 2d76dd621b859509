/** Runs the Python adapter on every send of a project, with no plan in between. */

import { join, relative } from "node:path";
import { homeOf, Program } from "../../src/analysis/names/program.js";
import { openTree } from "../../src/api/workspace.js";
import { applySplices } from "../../src/languages/core/printing/splices.js";
import { targetOf } from "../../src/languages/core/printing/survey.js";
import { formatOf } from "../../src/languages/formats.js";
import { createProject } from "../../src/project/open.js";
import { pythonAdapter } from "../../src/rewrite/adapter/python/index.js";
import { obstaclesTo, wrapSends } from "../../src/rewrite/adapter/wrap.js";
import { EXTERNALS } from "../../src/scanner/externals.js";
import { sendsIn } from "../../src/scanner/sends/find.js";
import { groupBy } from "../../src/util/group-by.js";
import { project as folderWith, writeFiles } from "../support/sandbox.js";
import { VARIANTS } from "./table.js";

export async function wrapAll(files, dir = folderWith({ ".git/HEAD": "", ...files })) {
  const project = createProject(openTree({ cwd: dir }, ["."]));
  const options = { ...VARIANTS[0].options, project };
  const program = new Program(project, EXTERNALS);
  const paths = Object.keys(files).filter((name) => /\.(py|ipynb)$/.test(name));
  for (const name of paths) await formatOf(name)?.prepare?.(files[name]);
  const sends = paths
    .flatMap((name) => program.open(join(dir, name)).modules)
    .flatMap(sendsIn)
    .filter(({ adapted, dialects }) => !adapted && !dialects[0].unconfirmed);

  const obstacles = sends.map((send) => obstaclesTo(pythonAdapter, send, options));
  const free = sends.filter((_, at) => obstacles[at].length === 0);
  const { edits, files: added = [] } = wrapSends(pythonAdapter, free, options);
  const changed = Object.fromEntries(added.map(({ path, text }) => [relative(dir, path), text]));
  for (const [home, own] of groupBy(edits, (edit) => homeOf(targetOf(edit)))) {
    const splices = home.region.toFileSplices(home.module.language.spell(home.module, own));
    changed[relative(dir, home.file.path)] = applySplices(home.file.text, splices);
  }
  writeFiles(dir, changed);
  return { dir, changed, obstacles: obstacles.flat() };
}
