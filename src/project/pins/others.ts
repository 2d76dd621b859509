/** Go, Maven and Gradle, NuGet, Composer and RubyGems. */

import { escapePattern } from "../../util/escape-pattern.js";
import { type Constraint, constraint, type Ecosystem, type ManifestReader } from "./ranges.js";
import { at, captures, parsed, singleProjectLock, strings, valuesOf } from "./text.js";

/** Go builds with exactly the required version, unless the module is replaced. */
const goMod: ManifestReader = (text, name) => {
  const module = String.raw`^(?:\w*[ \t]+)?${escapePattern(name)}(?:/v\d+)?[ \t]`;
  if (new RegExp(`${module}.*=>`, "m").test(text)) return [constraint("")];
  return captures(text, String.raw`${module}+(v\S+)`).map(constraint);
};

export const go: Ecosystem = { manifests: { "go.mod": goMod }, locks: {} };

/** Maven and NuGet take a bare version as it is, and write ranges as intervals: `[1.0,2.0)`. */
function interval(text: string): Constraint {
  const bounds = /^([[(])([^,]*)(?:,([^,]*))?([\])])$/.exec(text);
  if (!bounds) return constraint(text);
  const [, opening, low = "", high = low, closing] = bounds;
  const comparisons = [
    low.trim() && (opening === "[" ? ">=" : ">") + low,
    high.trim() && (closing === "]" ? "<=" : "<") + high,
  ];
  return { ...constraint(comparisons.join(" ")), text };
}

/** The stretches of XML that start with the tag, without comments. */
function elements(xml: string, tag: string): string[] {
  const [start = "", ...afterComments] = xml.split("<!--");
  const code = start + afterComments.map((rest) => rest.split("-->")[1] ?? "").join("");
  return code
    .split(new RegExp(`<(?:${tag})(?=[\\s>])`))
    .slice(1)
    .map((rest) => rest.split(new RegExp(`</(?:${tag})>|/>`))[0] ?? "");
}

/** Looks up a version that is a property, `${name}` or `$(name)`, in the same file. */
function xmlVersion(xml: string, version = ""): Constraint {
  const property = /^\$[{(](.+)[})]$/.exec(version)?.[1];
  const value = property && captures(xml, `<${escapePattern(property)}>([^<]*)`)[0];
  return interval((value ?? version).trim());
}

const pom: ManifestReader = (text, name) => {
  const [group, artifact] = name.split(":");
  return elements(text, "dependency")
    .filter((element) => element.includes(`>${group}<`) && element.includes(`>${artifact}<`))
    .flatMap((element) => captures(element, "<version>([^<]*)"))
    .map((version) => xmlVersion(text, version));
};

const gradle: ManifestReader = (text, name) => {
  const code = text.replace(/^[ \t]*\/\/.*/gm, "");
  return captures(code, `["']${escapePattern(name)}:([^"'\\n]+)`).map((version) => {
    const variable = /^\$\{?(\w+)\}?$/.exec(version)?.[1];
    const value = variable && captures(code, String.raw`\b${variable} *= *["']([^"'\n]+)`)[0];
    return interval(value ?? version);
  });
};

export const maven: Ecosystem = {
  manifests: { "pom.xml": pom, "build.gradle": gradle, "build.gradle.kts": gradle },
  locks: {},
};

/** A reference with no version takes it from `Directory.Packages.props`, further up. */
const msbuild: ManifestReader = (text, name) =>
  elements(text, "PackageReference|PackageVersion")
    .filter((element) => element.toLowerCase().includes(`include="${name.toLowerCase()}"`))
    .flatMap((element) => captures(element, String.raw`\bVersion(?:Override)?(?:="|>)([^"<]*)`))
    .map((version) => xmlVersion(text, version));

export const nuget: Ecosystem = {
  manifests: { "Directory.Packages.props": msbuild },
  otherManifests: { named: /\.csproj$/, read: msbuild },
  locks: {},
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
};
