import { readFilesAt } from '../../../platform/git/blobs.js';
import { pathMatcher } from '../../../platform/files/path-patterns.js';
import type { Change } from '../change.js';
import { listSymbols, splitSymbol } from '../claims/mentions.js';
import { readClaims } from '../claims/read-claims.js';
import type { ProofQuery } from '../query.js';
import { findFilesWith } from '../search.js';
import { type ChangedFunction, type FunctionChanges, isProbedSource } from './compare-functions.js';
import { isExempt } from './exemptions.js';
import { readFunctions, type SourceFunction } from './read-functions.js';

/** A function that the tests have to prove. */
export interface Subject extends SourceFunction {
  /** Its changed lines. */
  weight: number;
  /** The task that names it. */
  task?: string;
}

const MOST_FILES_SEARCHED = 50;

/** Those that a task names come first, and then the largest changes. */
export async function listSubjects(query: ProofQuery, change: Change, changes: FunctionChanges): Promise<Subject[]> {
  const namers = new Map(query.tasks.flatMap(({ id, text }) => listNames(text).map((name) => [name, id])));
  const isLeftOut = pathMatcher(query.exempt);
  const others = new Set(query.leftToOthers);
  const unchanged = await findUnchangedSubjects(query, change, changes);
  for (const { site } of unchanged) if (!namers.has(site.name)) namers.set(site.name, query.tasks[0]?.id ?? '');
  return [...changes.changed, ...unchanged]
    .flatMap((changed): Subject[] => {
      const task = namers.get(changed.symbol) ?? namers.get(changed.site.name);
      const file = changed.source.path;
      if (isLeftOut(file) || (others.has(file) && !task) || isExempt(changed, changes, task !== undefined)) return [];
      return [
        { ...changed, task, weight: Math.max(1, new Set(changed.added.flatMap(({ lines }) => [...lines])).size) },
      ];
    })
    .sort((one, other) => Number(!one.task) - Number(!other.task) || other.weight - one.weight);
}

function listNames(text: string): string[] {
  const plain = readClaims(text).flatMap(({ likely }) => likely ?? []);
  return [...listSymbols(text), ...plain].map((symbol) => splitSymbol(symbol).slice(-2).join('.'));
}

/** A task that writes tests is about code that it does not change. So is one whose work an earlier run has let through. */
async function findUnchangedSubjects(
  query: ProofQuery,
  change: Change,
  { changed }: FunctionChanges,
): Promise<ChangedFunction[]> {
  const wanted = query.tasks.flatMap(({ id, text, testsFor = [], hasPassed }) => {
    const claims = hasPassed ? [] : readClaims(text);
    const isEarlier = change.doneEarlier.has(id) || query.base.source === 'last_verified';
    const own = claims.filter(({ kind }) => kind === 'test' || (kind === 'add' && isEarlier));
    return [
      ...own,
      ...testsFor.flatMap((each) => (hasPassed ? [] : readClaims(each.text))).filter(({ kind }) => kind === 'add'),
    ].flatMap(({ symbol }) => symbol ?? []);
  });
  const names = [...new Set(wanted)].filter((name) => !changed.some(({ site }) => site.name === name));
  const files = (await findFilesWith(query.repository, query.tree, names)).filter((path) =>
    isProbedSource({ path, before: null, after: '' }),
  );
  const texts = await readFilesAt(query.repository, query.tree, files.slice(0, MOST_FILES_SEARCHED));
  const functions = (await Promise.all([...texts].map(([file, text]) => readFunctions(file, text)))).flat();
  return names.flatMap((name) => {
    const [only, rival] = functions.filter(({ site }) => site.name === name);
    return only && !rival ? { ...only, added: only.readStatements(), removed: [] } : [];
  });
}
