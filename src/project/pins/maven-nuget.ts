/** Maven, Gradle and NuGet, which share their intervals and their XML. */

import { parse } from "smol-toml";
import { escapePattern } from "../../util/escape-pattern.js";
import type { Ecosystem, ManifestReader } from "./ecosystem.js";
import { type Constraint, constraint } from "./ranges.js";
import { at, captures, parsed, strings, valuesOf } from "./text.js";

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

const gradle: ManifestReader = (text, name, around) => {
  const code = text.replace(/^[ \t]*\/\/.*/gm, "");
  return captures(code, `["']${escapePattern(name)}:([^"'\\n]+)`).map((version) => {
    const variable = /^\$\{?(\w+)\}?$/.exec(version)?.[1];
    if (variable === undefined) return interval(version);
    const [own] = captures(code, String.raw`\b${variable} *= *["']([^"'\n]+)`);
    const shared = around
      .above("gradle.properties")
      .flatMap((file) => captures(file.text, String.raw`^${variable} *= *(\S+)`));
    return interval(own ?? shared[0] ?? version);
  });
};

/** An entry is `group:name:version`, or a table whose version may refer to `[versions]`. */
const versionCatalogue: ManifestReader = (text, name) => {
  const catalogue = parsed(parse, text);
  return valuesOf(at(catalogue, "libraries")).flatMap((entry) => {
    if (typeof entry === "string")
      return captures(entry, `^${escapePattern(name)}:(.+)`).map(interval);
    const module =
      at(entry, "module") ?? strings([at(entry, "group"), at(entry, "name")]).join(":");
    if (module !== name) return [];
    const [reference] = strings([at(entry, "version", "ref")]);
    const version = reference ? at(catalogue, "versions", reference) : at(entry, "version");
    return strings([version, at(version, "strictly"), at(version, "require")])
      .slice(0, 1)
      .map(interval);
  });
};

/** A library with no version of its own has that of its family's bill of materials. */
function orBom(read: ManifestReader): ManifestReader {
  return (text, name, around) => {
    const own = read(text, name, around);
    return own.length > 0 ? own : read(text, name.replace(/(:[^-]+).*/, "$1-bom"), around);
  };
}

export const maven: Ecosystem = {
  manifests: {
    "pom.xml": orBom(pom),
    "build.gradle": orBom(gradle),
    "build.gradle.kts": orBom(gradle),
    "gradle/libs.versions.toml": orBom(versionCatalogue),
  },
  locks: {},
  variants: ["-bedrock", "-vertex", "-foundry", "-client-okhttp", "-core"],
  upgrade({ name, version, pinnedIn }) {
    const lines: Record<string, string> = {
      "pom.xml": `<version>${version}</version>`,
      "libs.versions.toml": `{ module = "${name}", version = "${version}" }`,
    };
    return { command: lines[pinnedIn] ?? `implementation("${name}:${version}")`, isLine: true };
  },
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
  upgrade: ({ name, version }) => ({ command: `dotnet add package ${name} --version ${version}` }),
};
