// tinyglobby passes over what it cannot read, and goes round a loop of links. So it is given a reader of folders that
// follows the links itself, and notes each failure.
import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { CannotRun } from "../problem.js";

type Entry = Pick<Dirent, "name" | "isFile" | "isDirectory" | "isSymbolicLink">;

/** Folders that all link to each other have more paths through them than could ever be walked. */
const MOST_PATHS_TO_A_FOLDER = 1000;

/** As in "data/orders/*.json". */
const ENDING_IN_ONE_FOLDER = /^((?:\w[\w.-]*\/)*)\*(\.[\w.-]+)$/;

function entry(name: string, isDirectory: boolean): Entry {
  return { name, isFile: () => !isDirectory, isDirectory: () => isDirectory, isSymbolicLink: () => false };
}

function targetsOf(folder: string, { name }: Dirent): Entry[] {
  try {
    const target = statSync(join(folder, name));
    return target.isFile() || target.isDirectory() ? [entry(name, target.isDirectory())] : [];
  } catch {
    // A broken link may have stood for a file or for a folder.
    return [entry(name, false), entry(name, true)];
  }
}

class Walk {
  readonly unreadable: string[] = [];
  /** The real path of each folder that was read. */
  private readonly realPaths = new Map<string, string>();
  private readonly visits = new Map<string, number>();
  private readonly isRecursive: boolean;
  private readonly wantsHidden: boolean;

  constructor(pattern: string) {
    this.isRecursive = pattern.includes("**");
    this.wantsHidden = /(^|[/{,(|[])\./.test(pattern.slice(pattern.lastIndexOf("/", pattern.search(/[*?[{(]/)) + 1));
  }

  get isTangled(): boolean {
    return [...this.visits.values()].some((count) => count > MOST_PATHS_TO_A_FOLDER);
  }

  /** Whether some folder was reached by two paths. */
  get hasRepeats(): boolean {
    return this.visits.size < this.realPaths.size;
  }

  entriesOf(folder: string): Entry[] {
    try {
      const real = realpathSync.native(folder);
      if (this.isRecursive && this.isWithin(folder, real)) return [];
      const visits = (this.visits.get(real) ?? 0) + 1;
      this.visits.set(real, visits);
      if (visits > MOST_PATHS_TO_A_FOLDER) return [];
      const entries = readdirSync(folder, { withFileTypes: true });
      this.realPaths.set(folder, real);
      const wanted = entries.filter(({ name }) => this.wantsHidden || !name.startsWith("."));
      if (!wanted.some((found) => found.isSymbolicLink())) return wanted;
      return wanted.flatMap((found): Entry[] => (found.isSymbolicLink() ? targetsOf(folder, found) : [found]));
    } catch (thrown) {
      const { code } = thrown as NodeJS.ErrnoException;
      // If the first folder is not there, the pattern just matches nothing.
      const isAbsent = this.realPaths.size === 0 && (code === "ENOENT" || code === "ENOTDIR");
      if (!isAbsent) this.unreadable.push(folder);
      return [];
    }
  }

  /** The same for every path that leads to one name in one folder. */
  identityOf(path: string): string {
    const folder = dirname(resolve(path));
    return join(this.realPaths.get(folder) ?? folder, basename(path));
  }

  /** Whether the way to the folder has passed through that real one already. */
  private isWithin(folder: string, real: string): boolean {
    const parent = dirname(folder);
    const above = parent === folder ? undefined : this.realPaths.get(parent);
    return above !== undefined && (above === real || this.isWithin(parent, real));
  }
}

async function matchesOf(pattern: string, absolute: boolean, walk: Walk): Promise<string[]> {
  const [, folder = "", ending] = ENDING_IN_ONE_FOLDER.exec(pattern) ?? [];
  if (ending !== undefined) {
    // The commonest pattern needs no matcher, which takes longer over a small file's name than the core over its text.
    const wanted = ending.toLowerCase();
    const entries = walk.entriesOf(resolve(folder));
    return entries
      .filter((found) => found.isFile() && (found.name.endsWith(wanted) || found.name.toLowerCase().endsWith(wanted)))
      .map(({ name }) => folder + name);
  }
  return (await import("tinyglobby")).globSync(pattern, {
    absolute,
    caseSensitiveMatch: false,
    expandDirectories: false,
    ignore: pattern.includes("node_modules") ? [] : ["**/node_modules/**"],
    fs: { readdirSync: ((folder: string) => walk.entriesOf(resolve(folder))) as unknown as typeof readdirSync },
  });
}

/**
 * Each file once, by its shortest path. Folders that cannot be read and broken links are listed too, so that opening
 * them fails and says why. Letter case is ignored, so that "*.json" does not pass over DATA.JSON.
 */
export async function filesMatching(typed: string): Promise<string[]> {
  const pattern = typed.replaceAll(sep, "/");
  const absolute = isAbsolute(typed);
  const walk = new Walk(pattern);
  const files = await matchesOf(pattern, absolute, walk);
  if (walk.isTangled) {
    const message = `reaches one folder by more than ${MOST_PATHS_TO_A_FOLDER} paths of links; name the folders themselves`;
    throw new CannotRun({ file: typed, code: "file_error", message });
  }
  const unreadable = walk.unreadable.map((path) => (absolute ? path : relative("", path) || ".").replaceAll(sep, "/"));
  const found = files.concat(unreadable).sort();
  if (!walk.hasRepeats && unreadable.length === 0) return found;
  const depthOf = (path: string): number => path.split("/").length;
  const paths = new Map<string, string>();
  for (const path of found) {
    const identity = walk.identityOf(path);
    const other = paths.get(identity);
    if (other === undefined || depthOf(path) < depthOf(other)) paths.set(identity, path);
  }
  return [...paths.values()].sort();
}
