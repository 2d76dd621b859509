/** Go, Composer and RubyGems. */

import { escapePattern } from "../../util/escape-pattern.js";
import type { Ecosystem, ManifestReader } from "./ecosystem.js";
import { constraint } from "./ranges.js";
import { at, captures, parsed, singleProjectLock, strings, valuesOf } from "./text.js";

/** Go builds with exactly the required version, unless the module is replaced. */
const goMod: ManifestReader = (text, name) => {
  const module = String.raw`^(?:\w*[ \t]+)?${escapePattern(name)}(?:/v\d+)?[ \t]`;
  if (new RegExp(`${module}.*=>`, "m").test(text)) return [constraint("")];
  return captures(text, String.raw`${module}+(v\S+)`).map(constraint);
};

export const go: Ecosystem = {
  manifests: { "go.mod": goMod },
  locks: {},
  upgrade: ({ name, version }) => ({ command: `go get ${name}@v${version}` }),
};

export const composer: Ecosystem = {
  manifests: {
    "composer.json": (text, name) => {
      const manifest = parsed(JSON.parse, text);
      const specs = strings([at(manifest, "require", name), at(manifest, "require-dev", name)]);
      // Composer's tilde is a compatible release, unlike npm's.
      return specs.map((spec) => ({ ...constraint(spec.replaceAll("~", "~>")), text: spec }));
    },
  },
  locks: {
    "composer.lock": singleProjectLock((text, name) => {
      const lock = parsed(JSON.parse, text);
      const packages = [at(lock, "packages"), at(lock, "packages-dev")].flatMap(valuesOf);
      const named = packages.filter((locked) => at(locked, "name") === name);
      return strings(named.map((locked) => at(locked, "version")));
    }),
  },
  upgrade: ({ name, version }) => ({ command: `composer require ${name}:${version}` }),
};

export const rubygems: Ecosystem = {
  manifests: {
    Gemfile: (text, name) => {
      const gem = String.raw`^[ \t]*gem[ (]+["']${escapePattern(name)}["']`;
      return captures(text, String.raw`${gem}((?:, *["'][^"'\n]*["'])*)`).map((specs) =>
        constraint(specs.replace(/^, *|["']/g, "")),
      );
    },
  },
  locks: {
    "Gemfile.lock": singleProjectLock((text, name) =>
      captures(text, String.raw`^ {4}${escapePattern(name)} \((\d[^)\n]*)`),
    ),
  },
  // `bundle update` takes no version, and `bundle add` refuses a gem that is there.
  upgrade: ({ name, version }) => ({
    command: `bundle remove ${name} && bundle add ${name} --version ${version}`,
  }),
};
