export * as build from "./build.js";
export { loadParser, type Parse } from "./parser.js";
export { Reader, type Handlers } from "./reader.js";
export type { SyntaxNode } from "./syntax-node.js";
