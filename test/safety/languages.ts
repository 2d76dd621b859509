/** The few pieces of each language that the safety scenarios are written in. Bodies are raw maps. */

export interface Kit {
  file: string;
  program(lines: string[]): string;
  name(name: string): string;
  declare(name: string, value: string): string;
  map(entries: [key: string, value: string][]): string;
  get(map: string, key: string): string;
  set(map: string, key: string, value: string): string;
  /** A statement that hands the value to a library that is not known. */
  handOver(value: string): string;
  send(body: string): string;
  /** The environment's model, or else this one. */
  fromEnvironment(fallback: string): string;
}

const URL = '"https://api.anthropic.com/v1/messages"';

const pairs = (entries: [string, string][], between: string) =>
  entries.map(([key, value]) => `"${key}"${between}${value}`).join(", ");
const indented = (lines: string[], by = "    ") => lines.map((line) => by + line).join("\n");

const indexed = (end: string) => ({
  name: (name: string) => name,
  get: (map: string, key: string) => `${map}["${key}"]`,
  set: (map: string, key: string, value: string) => `${map}["${key}"] = ${value}${end}`,
});

export const KITS: Record<string, Kit> = {
  JavaScript: {
    ...indexed(";"),
    file: "ask.js",
    program: (lines) =>
      `import { tune } from "tuning";\n\nexport async function ask(messages) {\n${indented(lines)}\n}\n`,
    declare: (name, value) => `const ${name} = ${value};`,
    map: (entries) => `{ ${pairs(entries, ": ")} }`,
    handOver: (value) => `tune(${value});`,
    send: (body) => `await fetch(${URL}, { method: "POST", body: JSON.stringify(${body}) });`,
    fromEnvironment: (fallback) => `process.env.MODEL ?? ${fallback}`,
  },
  Python: {
    ...indexed(""),
    file: "ask.py",
    program: (lines) =>
      `import os\n\nimport requests\nfrom tuning import tune\n\n\ndef ask(messages):\n${indented(lines)}\n`,
    declare: (name, value) => `${name} = ${value}`,
    map: (entries) => `{${pairs(entries, ": ")}}`,
    handOver: (value) => `tune(${value})`,
    send: (body) => `requests.post(${URL}, json=${body})`,
    fromEnvironment: (fallback) => `os.environ.get("MODEL", ${fallback})`,
  },
  Go: {
    ...indexed(""),
    file: "ask.go",
    program: (lines) =>
      `package ask\n\nimport (\n\t"bytes"\n\t"encoding/json"\n\t"net/http"\n\n\t"example.com/tuning"\n)\n\nfunc Ask(messages []any) {\n\tvar data []byte\n${indented(lines, "\t")}\n}\n`,
    declare: (name, value) => `${name} := ${value}`,
    map: (entries) => `map[string]any{${pairs(entries, ": ")}}`,
    handOver: (value) => `tuning.Tune(${value})`,
    send: (body) =>
      `data, _ = json.Marshal(${body})\n\thttp.Post(${URL}, "application/json", bytes.NewReader(data))`,
    fromEnvironment: (fallback) => `cmp.Or(os.Getenv("MODEL"), ${fallback})`,
  },
  Java: {
    file: "Ask.java",
    program: (lines) =>
      `import com.example.Tuning;\nimport java.net.URI;\nimport java.net.http.HttpRequest;\nimport java.util.*;\n\nclass Ask {\n  void ask(List<Object> messages) throws Exception {\n${indented(lines)}\n  }\n}\n`,
    name: (name) => name,
    declare: (name, value) => `var ${name} = ${value};`,
    map: (entries) => `Map.of(${pairs(entries, ", ")})`,
    get: (map, key) => `${map}.get("${key}")`,
    set: (map, key, value) => `${map}.put("${key}", ${value});`,
    handOver: (value) => `Tuning.tune(${value});`,
    send: (body) =>
      `HttpRequest.newBuilder(URI.create(${URL})).POST(HttpRequest.BodyPublishers.ofString(mapper.writeValueAsString(${body})));`,
    fromEnvironment: (fallback) => `System.getenv().getOrDefault("MODEL", ${fallback})`,
  },
  "C#": {
    ...indexed(";"),
    file: "Ask.cs",
    program: (lines) =>
      `using System.Net.Http.Json;\n\nclass Ask\n{\n  async Task Run(HttpClient http, object[] messages)\n  {\n${indented(lines)}\n  }\n}\n`,
    declare: (name, value) => `var ${name} = ${value};`,
    map: (entries) =>
      `new Dictionary<string, object> { ${entries.map(([key, value]) => `["${key}"] = ${value}`).join(", ")} }`,
    handOver: (value) => `Tuning.Tune(${value});`,
    send: (body) => `await http.PostAsJsonAsync(${URL}, ${body});`,
    fromEnvironment: (fallback) => `Environment.GetEnvironmentVariable("MODEL") ?? ${fallback}`,
  },
  PHP: {
    ...indexed(";"),
    file: "ask.php",
    program: (lines) => `<?php\n\nfunction ask($http, $messages)\n{\n${indented(lines)}\n}\n`,
    name: (name) => `$${name}`,
    declare: (name, value) => `${name} = ${value};`,
    map: (entries) => `[${pairs(entries, " => ")}]`,
    handOver: (value) => `tune(${value});`,
    send: (body) => `$http->post(${URL}, ["json" => ${body}]);`,
    fromEnvironment: (fallback) => `getenv("MODEL") ?: ${fallback}`,
  },
  Ruby: {
    ...indexed(""),
    file: "ask.rb",
    program: (lines) => `require "net/http"\n\ndef ask(messages)\n${indented(lines, "  ")}\nend\n`,
    declare: (name, value) => `${name} = ${value}`,
    map: (entries) => `{ ${pairs(entries, " => ")} }`,
    handOver: (value) => `Tuning.tune(${value})`,
    send: (body) => `Net::HTTP.post(URI(${URL}), JSON.generate(${body}))`,
    fromEnvironment: (fallback) => `ENV.fetch("MODEL", ${fallback})`,
  },
};
