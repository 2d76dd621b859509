import type { Blueprint } from "../generate.js";
import template from "./AdaptiveThinking.php?raw";

export const CLASS = "AdaptiveThinking";

export interface Style {
  name: string;
  namespace?: string;
  strict?: boolean;
  inline?: boolean;
}

export function blueprintFor({ name, namespace, strict, inline }: Style): Blueprint {
  const opening = [
    "<?php",
    strict && "declare(strict_types=1);",
    namespace && `namespace ${namespace};`,
  ];
  return {
    template,
    inline,
    finish: (text) =>
      text
        .replace("<?php", () => opening.filter(Boolean).join("\n\n"))
        .replace(`class ${CLASS}`, `class ${name}`),
  };
}
