import gte from "semver/functions/gte.js";
import { convertedBy } from "../../src/dialects/ai-sdk.js";
import { readModule } from "../../src/languages/core/module.js";
import { applySplices } from "../../src/languages/core/printing/splices.js";
import { javascript } from "../../src/languages/javascript/index.js";
import { blueprintOf } from "../../src/rewrite/adapter/javascript/blueprint.js";
import { modelTest } from "../../src/rewrite/adapter/model-test.js";
import { VARIANTS } from "./table.js";

/** The adapter's text, as it would be written to `path` in a project whose code is like `sample`. */
export function adapterText(
  parts,
  { variant = VARIANTS[0], path = "/a.js", exports = "es", flags = [], pin, sample = "" } = {},
) {
  const like = readModule({ language: javascript, text: sample, path });
  const converted = pin && convertedBy((version) => gte(pin, version));
  return variant.generate(blueprintOf({ path, exports, like, flags, converted }), parts);
}

/** Its functions. */
export function loadAdapter(parts, options = {}) {
  const module = { exports: {} };
  // oxlint-disable-next-line typescript/no-implied-eval -- running generated code is the test
  new Function("module", adapterText(parts, { ...options, exports: "commonjs" }))(module);
  return module.exports;
}

/** The function that a branch calls with its model. */
export function loadModelTest(policy) {
  const module = readModule({ language: javascript, text: "return id;", path: "/a.js" });
  const node = module.body.statements[0].value;
  const code = { kind: "helper", helper: modelTest(policy), argument: { kind: "source", node } };
  const splices = javascript.spell(module, [{ kind: "replace", node, code }]);
  // oxlint-disable-next-line typescript/no-implied-eval -- running generated code is the test
  return new Function("id", applySplices(module.text, splices));
}
