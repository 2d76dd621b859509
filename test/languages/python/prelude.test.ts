import { describe, expect, test } from "vitest";
import { Unspellable } from "../../../src/languages/core/edits.js";
import { calling, edited, isNew, levelFor, verbatim } from "./support.js";

/** Puts the code in place of the name `HERE`. */
const writing = (text, code) =>
  edited(text, (find) => [{ kind: "replace", node: find("name", "HERE"), code }]);
const both = {
  kind: "conditional",
  test: calling(isNew),
  whenTrue: calling(levelFor, "n"),
  whenFalse: verbatim("None"),
};

const MODEL_TEST = String.raw`def _is_new(model_id: object) -> bool:
    """Whether it is new."""
    name = model_id.lower() if isinstance(model_id, str) else ""
    match = re.search(r"v(\d)(\d)?", name)
    if not match:
        return bool(re.search(r"new", name))
    return (int(match[1]), int(match[2] or 0)) >= (2, 0)`;
const STEPS = `def _level_for(size: float) -> Literal["low", "high"]:
    """The level for a size."""
    if size <= 2048:
        return "low"
    return "high"`;

describe("helpers", () => {
  test("follow the imports, which stay sorted", () => {
    const before =
      '"""Doc."""\n\nimport os\nimport sys\nfrom typing import Any, cast\n\nimport httpx\n\nx = HERE\n';
    expect(writing(before, both)).toBe(`"""Doc."""

import os
import re
import sys
from typing import Any, Literal, cast

import httpx


${MODEL_TEST}


${STEPS}


x = _level_for(n) if _is_new(m) else None
`);
  });

  test.each([
    [
      "import httpx\n\nx = HERE\n",
      `import re\n\nimport httpx\n\n\n${MODEL_TEST}\n\n\nx = _is_new(m)\n`,
    ],
    [
      "from __future__ import annotations\n\nx = HERE\n",
      `from __future__ import annotations\n\nimport re\n\n\n${MODEL_TEST}\n\n\nx = _is_new(m)\n`,
    ],
    [
      "#!/usr/bin/env python\n# About x.\nx = HERE\n",
      `#!/usr/bin/env python\nimport re\n\n\n${MODEL_TEST}\n\n\n# About x.\nx = _is_new(m)\n`,
    ],
    ['"""Doc."""\n\nx = HERE', `"""Doc."""\n\nimport re\n\n\n${MODEL_TEST}\n\n\nx = _is_new(m)`],
    ["\uFEFFx = HERE\n", `\uFEFFimport re\n\n\n${MODEL_TEST}\n\n\nx = _is_new(m)\n`],
    [
      "import re\nsetup()\nimport late\nif T:\n    import extra\nx = HERE\nimport after\n",
      `import re\nsetup()\nimport late\nif T:\n    import extra\n\n\n${MODEL_TEST}\n\n\nx = _is_new(m)\nimport after\n`,
    ],
  ])("find their place in %j", (before, after) => {
    expect(writing(before, calling(isNew))).toBe(after);
    const crlf = (text) => text.replaceAll("\n", "\r\n");
    expect(writing(crlf(before), calling(isNew))).toBe(crlf(after));
  });

  test("take names that are free", () => {
    const result = writing("import regex as re\n\nLiteral = _is_new = 1\nx = HERE\n", both);
    expect(result).toContain("import re as _re\nfrom typing import Literal as _Literal\n");
    expect(result).toContain("match = _re.search(");
    expect(result).toContain('-> _Literal["low", "high"]');
    expect(result).toContain("x = _level_for(n) if _is_new_2(m) else None");
  });

  test("are reused, even renamed or formatted, but not once changed", () => {
    const file = (helper) => `import re\n\n\n${helper}\n\n\nx = HERE\n`;
    const renamed = file(
      MODEL_TEST.replace("_is_new", "fresh")
        .replace(/= (model_id if .*)""/, "= (\n        $1''\n    )")
        .replace("object", "object,"),
    );
    expect(writing(renamed, calling(isNew))).toBe(renamed.replace("HERE", "fresh(m)"));
    expect(writing(file(MODEL_TEST.replace("(2, 0)", "(3, 0)")), calling(isNew))).toContain(
      "x = _is_new_2(m)",
    );
  });
});

test("a typed file gets a cast", () => {
  const code = { kind: "assert-one-of", value: verbatim("v"), options: ["p", "q"] };
  expect(writing("def f(v: str):\n    return HERE\n", code)).toBe(
    'from typing import Literal, cast\n\n\ndef f(v: str):\n    return cast(Literal["p", "q"], v)\n',
  );
});

describe("needed names", () => {
  const needs = [{ module: "sdk.types", name: "New" }];
  const retyping = (text) =>
    edited(text, (find) => [
      { kind: "retype", type: find("type", "Old"), name: "New", needs },
      { kind: "remove", node: find("import", "Old") },
    ]);

  test.each([
    [
      "from sdk.types import (\n    Block,\n    Text,\n)\n",
      "from sdk.types import (\n    Block,\n    New,\n    Text,\n)\n",
    ],
    ["from sdk.types import New\n", "from sdk.types import New\n"],
    [
      "import sdk\nfrom . import own\n",
      "import sdk\nfrom sdk.types import New\nfrom . import own\n",
    ],
  ])("join %j", (before, after) => {
    expect(writing(`${before}x = HERE\n`, verbatim("New", needs))).toBe(`${after}x = New\n`);
  });

  test.each([
    "from sdk.types import Old\nx: Old = 1\n",
    'if TYPE_CHECKING:\n    from sdk.types import Old\nx: "Old" = 1\n',
    "def f():\n    from sdk.types import Old\n    x: Old = 1\n",
  ])("take the place of the old type in %j", (text) => {
    expect(retyping(text)).toBe(text.replaceAll("Old", "New"));
  });

  test.each([
    ["the name is taken", "class New: pass\nx = HERE\n"],
    ["the package is optional", "try:\n    import sdk\nexcept ImportError:\n    pass\nx = HERE\n"],
  ])("are refused when %s", (_, text) => {
    expect(() => writing(text, verbatim("New", needs))).toThrow(Unspellable);
  });
});
