/** Strings and patterns are whole tokens. Punctuation that formatters add or drop is none. */
const TOKEN = /(["'/])(?:\\.|(?!\1)[^\\\n])*\1|\w+|\|\||[^\s(){},;|]/g;

/** Whether a helper in the file is one that would be written, give or take a formatter's work. */
export function isSameHelper(written: string, wanted: string): boolean {
  const tokens = (text: string): string | undefined =>
    text
      .match(TOKEN)
      ?.map((token) => token.replace(/^'(.*)'$/, '"$1"'))
      .join(" ");
  return tokens(written) === tokens(wanted);
}
