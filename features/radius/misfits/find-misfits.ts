import path from 'node:path';
import { INSIDE, INSTANCE, type LinkReader, type Use } from '../../../ecosystems/common/interfaces/links.js';
import { readLineRange } from '../../../ecosystems/common/interfaces/syntax.js';
import type { Language } from '../../../ecosystems/common/syntax/language.js';
import { firstSyntaxError } from '../../../ecosystems/common/syntax/syntax-errors.js';
import { isDocument, isFolderModule } from '../../../ecosystems/file-roles.js';
import { findLanguage, languages } from '../../../ecosystems/languages.js';
import { parseSource } from '../../../ecosystems/parse.js';
import { findReasonToSkipPath } from '../../../ecosystems/skip-reason.js';
import type { FileVersions, LazySource, SourceText } from '../../../platform/files/source.js';
import { openSourceSet, type SourceSet } from '../interfaces/source-set.js';
import { mayBreakUsers } from './may-break-users.js';
import { openProjectVersion, type ProjectVersion } from './project-version.js';

const MAX_RELAY_DEPTH = 3;

/** A call or an import that the change has broken. */
export interface Misfit {
  file: string;
  line: number;
  symbol: string;
  /** A clause that stands by itself: "the call of `dose` passes no `ceiling`". */
  problem: string;
}

interface Change {
  versions: Map<string, FileVersions>;
  paths: string[];
  /** No file came or went, so each import leads where it did. */
  hasSameFiles: boolean;
  before: ProjectVersion;
  after: ProjectVersion;
}

/**
 * The calls and imports that certainly no longer fit, because of this change. `sources` are all files of the new
 * tree. In `versions`, a renamed file is one that was removed and one that was added.
 */
export async function findMisfits(versions: FileVersions[], sources: LazySource[]): Promise<Misfit[]> {
  const repository = openSourceSet(sources, []);
  const changed = new Map(versions.map((version) => [version.path, version]));
  const paths = sources.map((source) => source.path);
  const oldPaths = [...paths, ...changed.keys()].filter((file) => changed.get(file)?.before !== null);
  const read = async (file: string, side: 'before' | 'after') =>
    changed.get(file)?.[side] ?? (await repository.read(file)).text;
  const change: Change = {
    versions: changed,
    paths,
    hasSameFiles: versions.every(({ before, after }) => before !== null && after !== null),
    before: openProjectVersion(oldPaths, (file) => read(file, 'before')),
    after: openProjectVersion(paths, (file) => read(file, 'after')),
  };
  const misfits: Misfit[] = [];
  for (const language of languages) {
    const own = versions.filter((version) => findLanguage(version.path) === language);
    if (!language.links || own.length === 0) continue;
    for (const source of await findUsers(own, language, repository))
      misfits.push(...(await checkFile(source, language.links, change)));
  }
  return misfits.sort((one, other) => one.file.localeCompare(other.file) || one.line - other.line);
}

/** The changed files, and those that may import one of them, directly or through files that hand its names on. */
async function findUsers(changed: FileVersions[], language: Language, repository: SourceSet): Promise<SourceText[]> {
  const users = new Map(changed.flatMap(({ path: file, after }) => (after === null ? [] : [[file, after] as const])));
  let wanted: SourceText[] = [];
  for (const each of changed) if (await mayBreakUsers(each)) wanted.push({ path: each.path, text: each.before ?? '' });
  for (let depth = 0; depth < MAX_RELAY_DEPTH && wanted.length > 0; depth++) {
    const hint = new RegExp([...new Set(wanted.map((source) => language.imports.hintFor(source)))].join('|'), 'm');
    const found = await repository.search(language, async (source) =>
      !users.has(source.path) && hint.test(source.text) ? [source] : [],
    );
    for (const source of found) users.set(source.path, source.text);
    wanted = found.filter((source) => language.links?.mayRelay(source));
  }
  return [...users]
    .map(([file, text]) => ({ path: file, text }))
    .filter((source) => !findReasonToSkipPath(source.path));
}

async function checkFile({ path: file, text }: SourceText, reader: LinkReader, change: Change): Promise<Misfit[]> {
  const parsed = await parseSource(file, text);
  if (!parsed || firstSyntaxError(parsed)) return [];
  const uses = reader.listUses(parsed.root, file, change.after.files);
  const earlierUses = change.hasSameFiles ? uses : reader.listUses(parsed.root, file, change.before.files);
  const version = change.versions.get(file);
  const oldText = version && withoutLayout(version.before ?? '');
  const misfits = new Map<string, Misfit>();
  for (const [position, use] of uses.entries()) {
    const isTouched = oldText !== undefined && !oldText.includes(withoutLayout(use.node.text()));
    const fault = await checkUse(use, earlierUses[position] ?? use, isTouched, reader, change);
    const [line] = readLineRange(use.node);
    // What is gone is reported once a file, at its first use.
    const key = fault?.isGone ? fault.problem : `${line} ${fault?.problem}`;
    if (fault && !misfits.has(key)) misfits.set(key, { file, line, symbol: fault.symbol, problem: fault.problem });
  }
  return [...misfits.values()];
}

async function checkUse(use: Use, earlierUse: Use, isTouched: boolean, reader: LinkReader, change: Change) {
  const lost = use.file === undefined ? earlierUse.file : undefined;
  if (lost !== undefined)
    return isGone(lost, change)
      ? { symbol: lost, problem: `it imports \`${lost}\`, which is gone`, isGone: true }
      : undefined;
  const now = await change.after.follow(use);
  if ('definition' in now && !(use.call && now.definition.parameters)) return undefined;
  const then = await change.before.follow(earlierUse);
  if ('absent' in now) {
    const wasThere = 'definition' in then && wasDefined(earlierUse, now, change);
    const problem = `it uses \`${now.absent}\`, which is gone from \`${now.file}\``;
    return wasThere ? { symbol: now.absent, problem, isGone: true } : undefined;
  }
  const { parameters } = now.definition;
  const earlier = 'definition' in then ? then.definition.parameters : undefined;
  const fault = use.call && parameters && reader.checkCall({ call: use.call, parameters, earlier, isTouched });
  const symbol = use.path.findLast((step) => ![INSIDE, INSTANCE, 'default'].includes(step)) ?? use.file ?? '';
  return fault ? { symbol, problem: `the call of \`${symbol}\` ${fault}`, isGone: false } : undefined;
}

/** Doubt about the old version does not show that it had the name. Its text must hold it, or it was a module. */
function wasDefined(earlier: Use, { absent, file }: { absent: string; file: string }, change: Change) {
  if (earlier.file === undefined) return false;
  const holdsName = (each: string) =>
    change.versions
      .get(each)
      ?.before?.split(/[^\p{L}\d_$]+/u)
      .includes(absent);
  return holdsName(file) || holdsName(earlier.file) || change.versions.get(earlier.file)?.after === null;
}

/** A file may live on in another form: elsewhere, as a folder, generated, or as a dependency that a manifest gained. */
function isGone(file: string, { versions, paths }: Change): boolean {
  if (versions.get(file)?.after !== null) return false;
  const { dir, name } = path.posix.parse(file);
  const stem = path.posix.join(dir, name);
  const word = isFolderModule(name) ? path.posix.basename(dir) : name;
  const mentions = (text: string | null) => text?.toLowerCase().split(/\W+/).includes(word.toLowerCase()) ?? false;
  const isDeclared = [...versions.values()].some(
    (each) => !findLanguage(each.path) && !isDocument(each.path) && mentions(each.after) && !mentions(each.before),
  );
  const folder = word === name ? stem : dir;
  const isTest = (other: string) => /\.(?:test|spec)\./.test(other);
  return (
    !isDeclared &&
    !paths.some(
      (other) =>
        (other.startsWith(`${stem}.`) && !isTest(other) && !isDocument(other)) || other.startsWith(`${folder}/`),
    )
  );
}

function withoutLayout(text: string): string {
  return text.replace(/\s+/g, '');
}
