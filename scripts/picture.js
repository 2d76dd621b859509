// Draws the real text report as an SVG. Run it after a build:
//   node scripts/picture.js [OUTPUT.svg ARGUMENT...]
// By default it draws docs/report.svg, from the demo project.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const [COLUMN, ROW, MARGIN] = [8.4, 19, 16];
const COLOURS = { 31: "#ff7b72", 32: "#7ee787", 33: "#e3b341", 36: "#79c0ff" };
const STYLES = {
  1: { "font-weight": "bold" },
  2: { "fill-opacity": 0.6 },
  4: { "text-decoration": "underline" },
  22: { "font-weight": "normal", "fill-opacity": 1 },
  24: { "text-decoration": "none" },
  39: { fill: "#e6edf3" },
};

function spansOf(line) {
  const style = {};
  return line.split("\u001B[").map((part, index) => {
    const [, code, text] = index === 0 ? [part, "", part] : /^(\d+)m(.*)/.exec(part);
    Object.assign(style, STYLES[code] ?? (COLOURS[code] && { fill: COLOURS[code] }));
    const attributes = Object.entries(style).map(([name, value]) => ` ${name}="${value}"`);
    const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    return text && `<tspan${attributes.join("")}>${escaped}</tspan>`;
  });
}

const [output = "docs/report.svg", ...given] = process.argv.slice(2);
const args = ["bin/adaptive-thinking-codemod.js", ...(given.length ? given : ["fixtures/demo"])];
const env = { PATH: process.env.PATH, FORCE_COLOR: "1" };
const {
  stdout: report,
  stderr,
  status,
} = spawnSync(process.execPath, args, { env, encoding: "utf8" });
if (status !== 0 && status !== 1) throw new Error(stderr);
const lines = [`$ node ${args.join(" ")}`, ...report.trimEnd().split("\n")];
const columns = Math.max(80, ...lines.map((line) => stripVTControlCharacters(line).length));
const [width, height] = [Math.ceil(columns * COLUMN) + 2 * MARGIN, lines.length * ROW + 2 * MARGIN];
const rows = lines.map(
  (line, index) =>
    `<text x="${MARGIN}" y="${MARGIN + (index + 0.75) * ROW}" xml:space="preserve">${spansOf(line).join("")}</text>`,
);
writeFileSync(
  output,
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="14" fill="#e6edf3">
<rect width="100%" height="100%" rx="8" fill="#0d1117"/>
${rows.join("\n")}
</svg>
`,
);
