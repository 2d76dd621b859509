/** A file's text. The build and vitest both understand the suffix. */
declare module "*?raw" {
  const text: string;
  export default text;
}
