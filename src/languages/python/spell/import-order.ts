/** The order of isort and Ruff. */

/** The standard library's modules that programs commonly import. */
const STANDARD_LIBRARY = new Set(
  `abc argparse array ast asyncio atexit base64 binascii bisect builtins calendar codecs collections
  concurrent configparser contextlib contextvars copy csv ctypes dataclasses datetime decimal difflib
  email enum errno fcntl fnmatch fractions functools gc getpass glob gzip hashlib heapq hmac html
  http importlib inspect io ipaddress itertools json locale logging math mimetypes multiprocessing
  numbers operator os pathlib pdb pickle pkgutil platform pprint queue random re readline sched
  secrets select shlex shutil signal socket sqlite3 ssl stat statistics string struct subprocess sys sysconfig
  tarfile tempfile textwrap threading time timeit tkinter tomllib traceback types typing unicodedata
  unittest urllib uuid warnings weakref webbrowser xml zipfile zlib zoneinfo`.split(/\s+/),
);

export const Section = {
  future: 0,
  standard: 1,
  thirdParty: 2,
  firstParty: 3,
  relative: 4,
} as const;

export function packageOf(module: string): string {
  return module.split(".")[0] ?? module;
}

export function isStandard(module: string): boolean {
  return STANDARD_LIBRARY.has(packageOf(module));
}

export function sectionOf(module: string, isOwn = false): number {
  if (module === "__future__") return Section.future;
  if (module.startsWith(".")) return Section.relative;
  if (isStandard(module)) return Section.standard;
  return isOwn ? Section.firstParty : Section.thirdParty;
}

/** Within a section, `import m` comes before `from m import n`, and `..m` before `.m`. */
export function statementKey(module: string, isFrom: boolean): string {
  const name = module.replace(/^\.+/, "");
  const nearness = String.fromCharCode(0xff - (module.length - name.length));
  return `${Number(isFrom)}${nearness}${name.toLowerCase()}`;
}

/** Constants, then classes, then the rest. */
export function nameKey(name: string): string {
  const rank = /^[A-Z][A-Z\d_]+$/.test(name) ? 0 : /^[A-Z]/.test(name) ? 1 : 2;
  return `${rank}${name.toLowerCase()}`;
}
