import { createScanner, type JSONScanner } from "jsonc-parser";
import type { Span } from "../core/forms.js";

export interface Token extends Span {
  /** Empty at the end of the text. */
  text: string;
  /** The content of a well-formed string. */
  string?: string;
}

/** The tokens of a JSON text, with its comments set aside. */
export class Tokens {
  readonly comments: Span[] = [];
  next: Token;
  /** Where the last token taken ends. */
  end = 0;
  readonly #text: string;
  readonly #scanner: JSONScanner;

  constructor(text: string) {
    this.#text = text;
    this.#scanner = createScanner(text);
    if (text.startsWith("\uFEFF")) this.#scanner.setPosition(1);
    this.next = this.#scan();
  }

  take(): Token {
    const token = this.next;
    this.end = token.end;
    this.next = this.#scan();
    return token;
  }

  takeIf(text: string): boolean {
    const matches = this.next.text === text;
    if (matches) this.take();
    return matches;
  }

  /** The next token is a key: a colon follows it. */
  atKey(): boolean {
    const colon = /(?:\s|\/\*[^*]*\*\/)*:/y;
    colon.lastIndex = this.next.end;
    return /^["\w]/.test(this.next.text) && colon.test(this.#text);
  }

  #scan(): Token {
    const scanner = this.#scanner;
    for (;;) {
      scanner.scan();
      const start = scanner.getTokenOffset();
      const end = scanner.getPosition();
      const text = this.#text.slice(start, end);
      if (text.startsWith("//") || text.startsWith("/*")) this.comments.push({ start, end });
      else if (text.startsWith('"') && !scanner.getTokenError()) {
        return { start, end, text, string: scanner.getTokenValue() };
      } else if (text === "" || text.trim() !== "") return { start, end, text };
    }
  }
}
