/** Every migrated fixture, through its language's own parser. */

import { dirname, extname, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { allCases, migrate, type Texts } from "../fixtures/cases.js";
import { project, run } from "../support/sandbox.js";
import { buildCsharp } from "./dotnet.js";

const JAVA_PARSER = `import com.sun.source.util.JavacTask;
import javax.tools.*;

class Parse {
    public static void main(String[] paths) throws Exception {
        var compiler = ToolProvider.getSystemJavaCompiler();
        var errors = new DiagnosticCollector<JavaFileObject>();
        var files = compiler.getStandardFileManager(null, null, null).getJavaFileObjects(paths);
        ((JavacTask) compiler.getTask(null, null, errors, null, null, files)).parse();
        errors.getDiagnostics().forEach(System.out::println);
    }
}
`;

const CSHARP_PARSER = `using Microsoft.CodeAnalysis.CSharp;

foreach (var path in args)
    foreach (var error in CSharpSyntaxTree.ParseText(System.IO.File.ReadAllText(path), path: path).GetDiagnostics())
        System.Console.WriteLine(error);
`;

function csharpParser() {
  const libraries = ["Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll"];
  return buildCsharp(
    { "Parse.cs": CSHARP_PARSER },
    libraries.map((name) => `Roslyn/bincore/${name}`),
  );
}

type Commands = (paths: string[]) => string[][];

const onEach =
  (...command: string[]): Commands =>
  (paths) =>
    paths.map((path) => [...command, path]);

const PARSERS: Record<string, Commands> = {
  // It also lists a file that is not laid out as it would write it.
  ".go": (paths) => [["gofmt", "-l", ...paths]],
  ".java": (paths) => [["java", join(project({ "P.java": JAVA_PARSER }), "P.java"), ...paths]],
  ".cs": (paths) => [["dotnet", csharpParser(), ...paths]],
  ".php": onEach("php", "-l"),
  ".rb": onEach("ruby", "-c"),
  ".sh": onEach("bash", "-n"),
};

function complaints(commands: Commands, files: Texts) {
  const dir = project(files);
  return commands(Object.keys(files))
    .map((command) => run(dir, command))
    .flatMap(({ stdout, stderr }) => `${stdout}${stderr}`.split("\n"))
    .filter((line) => !/^(Syntax OK|No syntax errors.*|)$/.test(line));
}

describe.for(Object.entries(PARSERS))("%s files", ([extension, commands]) => {
  const isOwn = (file: string) => extname(file) === extension;
  const migrated: [string, string][] = [];
  beforeAll(async () => {
    for (const one of allCases().filter(({ expected }) => Object.keys(expected).some(isOwn))) {
      const { changed } = await migrate(one.input, one);
      for (const file of Object.keys(changed).filter(isOwn))
        migrated.push([join(one.name, file), changed[file]]);
    }
  }, 120_000);

  test("parse once migrated", () => {
    expect(migrated.length).toBeGreaterThan(0);
    expect(complaints(commands, Object.fromEntries(migrated))).toEqual([]);
  });

  test("are refused with a stray bracket", () => {
    const [path, text] = migrated[0];
    expect(complaints(commands, { [path]: `${text})\n` }).join("\n")).toContain(dirname(path));
  });
});
