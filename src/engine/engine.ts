/** Takes a run's files through discovery, the plan and the rules, to their results. */

import { extname } from "node:path";
import { causeOfFailure, withFreshFuel } from "../analysis/fuel.js";
import { Program, type SourceFile, homeOf } from "../analysis/names/program.js";
import type { Node } from "../languages/core/forms.js";
import { Unreadable } from "../languages/core/language.js";
import { formatOf } from "../languages/formats.js";
import type { Policy } from "../policy.js";
import { mentionsManualThinking } from "../project/gate.js";
import { isScript } from "../project/names.js";
import type { Project } from "../project/project.js";
import { isCandidate } from "../project/select.js";
import type { FileResult, Finding } from "../results.js";
import type { Overlay } from "../rewrite/moves/overlay.js";
import { EXTERNALS } from "../scanner/externals.js";
import { modelsOf } from "../scanner/models/models.js";
import type { Request } from "../scanner/requests/request.js";
import type { Run } from "../scanner/run.js";
import { usersOfStoredResources } from "../scanner/sends/stored.js";
import { jsonStringsIn, within } from "../scanner/sites/embedded.js";
import type { ScannedSite } from "../scanner/sites/sites.js";
import { Survey } from "../scanner/survey.js";
import { isSuppressed, statedModels } from "./comments.js";
import { dependentsOf } from "./dependents.js";
import {
  type Discovery,
  carriersOf,
  dependsOnOthers,
  discoverIn,
  fileOf,
  requestsBesideSites,
} from "./discover.js";
import type { Raised } from "./judge.js";
import { Results } from "./results.js";
import type { Rule } from "./rule.js";
import { type Reach, settle } from "./settle.js";
import { reportByWords, reportSampledByWords, reportUnchecked, reportUnread } from "./unread.js";

/** A file that passed the gate. */
export interface Input {
  path: string;
  text: string;
  /** Why it is not read, though it mentions a setting. */
  refusal?: string;
  /** Why nothing at all is known of this file or folder. */
  failure?: string;
}

export interface Job {
  inputs: Input[];
  /** Named files with a model's id, which requests in other files may take. */
  modelFiles?: string[];
  isGiven(path: string): boolean;
  /** It was given a folder, and not files alone. */
  isFolder: boolean;
  /** A path in the folder that it was given, around which a move looks for what it leaves. */
  folderAt?: string;
  /** The moves that its texts already have. Results are still about the texts on disk. */
  overlay?: Overlay;
  /** Also told, with none done, before a file's parser is loaded and run. */
  onFile?: (done: number, path: string) => void;
}

export interface Unfixed {
  finding: Finding;
  /** The text of the finding's file. */
  before: string;
  requests: Request[];
  site?: ScannedSite;
}

const NOWHERE_IN_FILE = { start: 0, end: 0 };

export class Engine {
  readonly #program: Program;
  readonly #results: Results;
  readonly #isWanted = (code: string): boolean => isCandidate("", code, this.context.policy);
  readonly context: Run;
  /** Once it has run: the findings about requests that it has no fix for. */
  unfixed: Unfixed[] = [];

  constructor(
    readonly job: Job,
    readonly rules: Rule[],
    policy: Policy,
    project: Project,
  ) {
    this.#program = new Program(project, EXTERNALS);
    this.#results = new Results({ policy, project }, job.overlay?.files);
    this.context = {
      policy,
      project,
      survey: new Survey(this.#program),
      guard: policy.guard ?? job.isFolder,
      locate: (node) => `${this.#results.at(node).file}:${this.#results.lineOf(node)}`,
      statedModels,
      movedIds: (request) =>
        job.overlay?.movesOf(request, true).flatMap(({ to }) => to ?? []) ?? [],
      isSilenced: (rule, places) => policy.severities[rule] === "off" || isSuppressed(rule, places),
    };
  }

  /** Loads the parsers that the run may need. JavaScript and TypeScript need no such step. */
  async prepare(): Promise<void> {
    const { inputs, modelFiles = [] } = this.job;
    const { survey, project } = this.context;
    for (const { path, text, refusal } of inputs) {
      if (refusal !== undefined) continue;
      if (!isScript(path)) this.job.onFile?.(0, path);
      await formatOf(path, this.#isWanted)?.prepare?.(text);
      if (path.endsWith(".py")) await formatOf("any.ipynb")?.prepare?.("");
      if (!/\.(json\w*|ndjson|ya?ml|toml)$/i.test(path)) continue;
      const senders = mentionsManualThinking(text) ? survey.senderFiles(path, undefined) : [];
      const callers = text.includes("litellm_params") ? survey.samplingFiles(path) : [];
      for (const sender of [...senders, ...callers])
        await formatOf(sender)?.prepare?.(project.readText(sender) ?? "");
    }
    const data = this.context.policy.targets ? ["any.json", "any.yaml", "any.toml"] : [];
    for (const path of [...modelFiles, ...data]) await formatOf(path)?.prepare?.("");
  }

  /** What cannot be analysed becomes a `not-analysed` finding. */
  #read(input: Input): SourceFile | undefined {
    const { path, text, refusal, failure } = input;
    this.job.onFile?.(0, path);
    const report = this.#results.of(input);
    const format = formatOf(path, this.#isWanted);
    if (failure !== undefined || refusal !== undefined || !format) {
      if (failure !== undefined) reportUnchecked(report, NOWHERE_IN_FILE, failure, "warning");
      else if (refusal !== undefined) reportUnread(report, NOWHERE_IN_FILE, refusal, false);
      else if (!reportByWords(report, `${extname(path) || "such"} files are not read`))
        reportSampledByWords(report);
      return undefined;
    }
    try {
      const file = this.#program.add(path, text, this.#isWanted);
      for (const span of format.unread?.(text) ?? [])
        reportByWords(report, "it is in a language that is not read", span);
      if (!file.modules.length && !extname(path)) reportSampledByWords(report);
      return file;
    } catch (error) {
      const isUnreadable = error instanceof Unreadable;
      const cause = isUnreadable ? error.message : causeOfFailure(error);
      if (reportByWords(report, cause)) return undefined;
      if (isUnreadable) reportSampledByWords(report);
      else reportUnread(report, NOWHERE_IN_FILE, cause, false);
      return undefined;
    }
  }

  /** Adds the strings that are whole JSON requests, and looks at all the file's code. */
  #discover(file: SourceFile, found: Discovery): boolean {
    try {
      for (const module of file.modules) {
        const { region } = homeOf(module.body);
        for (const { host, ...inner } of jsonStringsIn(module))
          this.#program.addRegion(file, within(region, inner), host);
        discoverIn(module, this.context, found);
      }
      return true;
    } catch (error) {
      const [report, cause] = [this.#results.of(file), causeOfFailure(error)];
      if (this.job.isGiven(file.path) && !reportByWords(report, cause))
        reportUnread(report, NOWHERE_IN_FILE, cause, false);
      return false;
    }
  }

  /** A problem elsewhere concerns a run that was given its send, or the source of its model. */
  #concerns({ node, requests, adapts = [], site }: Raised): boolean {
    const isGiven = (place: Node): boolean => this.job.isGiven(fileOf(place).path);
    const sends = [
      ...adapts,
      ...(site?.site.sends.keys() ?? []),
      ...requests.flatMap(({ send }) => send ?? []),
    ];
    if (isGiven(node) || sends.some((send) => isGiven(send.node))) return true;
    const models = site
      ? site.uses.map((use) => use.models)
      : requests.map((one) => modelsOf(one, this.context));
    return models.some(({ sources }) =>
      sources.some(({ node: end, trail }) => [end, ...trail].some(isGiven)),
    );
  }

  /** `analysed` are the given files that could be read. */
  discover(): Discovery & { analysed: SourceFile[] } {
    const { inputs, modelFiles = [], isFolder, onFile } = this.job;
    const found: Discovery = { sites: [], requests: [], skipped: [] };
    const given = inputs.flatMap((input) => this.#read(input) ?? []);
    const analysed = given.filter(
      (file, done) => (onFile?.(done, file.path), this.#discover(file, found)),
    );

    const offering = modelFiles.flatMap((path) => this.#program.open(path) ?? []);
    const others = new Set(offering.flatMap((file) => dependentsOf(file, this.context)));
    for (const module of isFolder ? [] : analysed.flatMap(({ modules }) => modules))
      if (dependsOnOthers(module))
        for (const path of this.context.survey.siteFiles(module)) others.add(path);
    // A send may show nothing that the gate looks for, and still carry a site.
    for (const send of found.sites.flatMap((one) => carriersOf(one, this.context)))
      others.add(fileOf(send.node).path);
    for (const module of analysed.flatMap(({ modules }) => modules))
      for (const path of usersOfStoredResources(module)) others.add(path);
    for (const { path } of inputs) others.delete(path);
    for (const file of [...others].flatMap((path) => this.#program.open(path) ?? []))
      this.#discover(file, found);
    found.requests.push(...requestsBesideSites(found));
    return { ...found, analysed };
  }

  run(): FileResult[] {
    const { isFolder } = this.job;
    const { analysed, ...found } = this.discover();
    const reach: Reach = {
      isGiven: (path) => this.job.isGiven(path),
      addsFiles: isFolder,
      concerns: (problem) => this.#concerns(problem),
    };
    const settlement = settle(found, this.rules, this.context, reach);
    settlement.skipped.push(...found.skipped);
    this.#results.addSettlement(settlement, reach, (path) => this.#program.open(path));
    for (const file of analysed)
      withFreshFuel(() => this.#results.addLeftovers(file, this.context.survey));
    this.unfixed = this.#results.unfixed;
    return this.#results.all();
  }
}
