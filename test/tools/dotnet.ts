import fs from "node:fs";
import { basename, join } from "node:path";
import { project, succeed } from "../support/sandbox.js";

/** The folder in the last line of a listing such as "10.0.1 [/usr/lib/dotnet/sdk]". */
function newestIn(listing: string, prefix = "") {
  const lines = [...listing.matchAll(new RegExp(`^${prefix}(\\S+) \\[(.+)\\]`, "gm"))];
  const [, version = "", folder = ""] = lines.at(-1) ?? [];
  return join(folder, version);
}

/**
 * Builds a program with the SDK's compiler alone, since a project file would need a package feed.
 * `libraries` are paths in the SDK's folder.
 */
export function buildCsharp(files, libraries: string[] = [], flags: string[] = []) {
  const dir = project(files);
  const sdk = newestIn(succeed(dir, ["dotnet", "--list-sdks"]));
  const runtime = newestIn(succeed(dir, ["dotnet", "--list-runtimes"]), "Microsoft.NETCore.App ");
  const roslyn = join(sdk, "Roslyn/bincore");
  for (const path of libraries) fs.copyFileSync(join(sdk, path), join(dir, basename(path)));
  fs.copyFileSync(join(roslyn, "csc.runtimeconfig.json"), join(dir, "Main.runtimeconfig.json"));
  const system = fs
    .readdirSync(runtime)
    .filter((name) => /^(System\..*|netstandard)\.dll$/.test(name))
    .map((name) => join(runtime, name));
  const references = [...libraries.map((path) => basename(path)), ...system].map(
    (one) => `-r:${one}`,
  );
  const compiler = ["dotnet", join(roslyn, "csc.dll"), "-out:Main.dll"];
  succeed(dir, [...compiler, ...flags, ...references, ...Object.keys(files)]);
  return join(dir, "Main.dll");
}
