export { loadConfig } from "./api/config.js";
export { migratePaths, type Progress, type RunOptions } from "./api/paths.js";
export { type BaselineResult, type RunResult, summarise, type Summary } from "./api/run.js";
export { isCovered, migrateScript, migrateText } from "./api/text.js";
export type { Config, FormatName, Options } from "./config/options.js";
export { UsageError } from "./util/errors.js";
export type { Effort } from "./models/effort.js";
export { formatReport, type ReportOptions, type Rerun } from "./report/report.js";
export type {
  EditKind,
  FileResult,
  Finding,
  MoveResult,
  Note,
  Outcome,
  ReportedObstacle,
  Severity,
  Site,
} from "./results.js";
