/** Looks beyond the files at hand, for the sends and the sites around them. */

import { basename, extname } from "node:path";
import { type Program, homeOf } from "../analysis/names/program.js";
import type { Module } from "../languages/core/language.js";
import { allExtensionsOf, extensionsOf } from "../languages/formats.js";
import { LANGUAGES } from "../languages/list.js";
import { mayTakeSetting, mentionsManualThinking } from "../project/gate.js";
import { memoByText } from "../util/memo.js";
import { searchForSends } from "./sends/find.js";
import type { Send } from "./sends/send.js";
import { usersOfStoredResources } from "./sends/stored.js";

const CODE_EXTENSIONS = LANGUAGES.filter(
  ({ name }) => !/^(json|yaml|toml|properties)$/.test(name),
).flatMap(({ name }) => allExtensionsOf(name));

const CURL_BODY = /(-d|--data[\w-]*|--json)[ =]["']?@(\$\([^)]*\)|\S)+/g;

const samplesNamedModel = (text: string): boolean =>
  /\b(temperature|top_?[pk])\b/i.test(text) && /\bmessages\b|ChatOpenAI/i.test(text);

interface SendsAround {
  sends: Send[];
  /** The files that may hold a send, and could not be searched. */
  unread: string[];
}

export class Survey {
  constructor(readonly program: Program) {}

  /** The files that could send a setting of this module: data may be read by any language. */
  senderFiles(path: string, language: Module["language"] | undefined): string[] {
    const extensions =
      language && !language.data ? allExtensionsOf(language.name) : CODE_EXTENSIONS;
    const { project } = this.program;
    const inPackages = project.filesPassing(mayTakeSetting, extensions, path, "packages");
    const isLoose = !inPackages.length && extensions === CODE_EXTENSIONS;
    return isLoose ? project.filesPassing(mayTakeSetting, extensions, path, "tree") : inPackages;
  }

  /** The code around a proxy's config, in any language, that may call it with a sampling value. */
  samplingFiles(path: string): string[] {
    return this.program.project.filesPassing(samplesNamedModel, CODE_EXTENSIONS, path, "tree");
  }

  readonly #sendsOfFile = memoByText((path): SendsAround => {
    const found = this.program.open(path)?.modules.map(searchForSends);
    const complete = found?.every(({ lost }) => !lost.length);
    return { sends: found?.flatMap(({ sends }) => sends) ?? [], unread: complete ? [] : [path] };
  });

  /** The sends of the modules' packages, and of the packages that use those. */
  sendsAround(modules: Module[]): SendsAround {
    const paths = modules.flatMap(({ body, language }) => {
      const { path } = homeOf(body).file;
      return [path, ...this.senderFiles(path, language)];
    });
    const users = [...new Set(paths)]
      .flatMap((path) => this.program.open(path)?.modules ?? [])
      .flatMap(usersOfStoredResources);
    const found = [...new Set([...paths, ...users])].map(this.#sendsOfFile);
    return {
      sends: found.flatMap(({ sends }) => sends),
      unread: found.flatMap(({ unread }) => unread),
    };
  }

  /** The files of the module's language whose sites its sends could carry. */
  siteFiles({ body, language }: Module): string[] {
    const { path } = homeOf(body).file;
    const extensions = extensionsOf(language.name);
    return this.program.project.filesPassing(mentionsManualThinking, extensions, path, "tree");
  }

  /** The source files that name a data file, other than as the body of a `curl` command. */
  readersOf(path: string): string[] {
    const { project } = this.program;
    const name = basename(path);
    const isCurlBody = (reader: string): boolean =>
      extensionsOf("shell").includes(extname(reader)) &&
      (project.readText(reader) ?? name)
        .split("\n")
        .every((line) => !line.replaceAll(CURL_BODY, "").includes(name));
    return project.filesMentioning(name, CODE_EXTENSIONS, path).filter((one) => !isCurlBody(one));
  }
}
