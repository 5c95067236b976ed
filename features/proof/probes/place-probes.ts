import { lstat, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Mark, Probe, Prober } from '../../../ecosystems/common/proof/prober.js';
import { findLanguage } from '../../../ecosystems/languages.js';
import { findReasonToSkipPath, findReasonToSkipText } from '../../../ecosystems/skip-reason.js';
import { isTestPath } from '../../../ecosystems/test-paths.js';
import type { SourceText } from '../../../platform/files/source.js';
import { gitFields } from '../../../platform/git/git.js';
import type { Repository } from '../../../platform/git/repository.js';
import { findPackageFile } from '../../../platform/temporal/build.js';
import { addTo } from '../../../platform/text/lists.js';
import { identifiersIn } from '../../retrieval/index.js';
import { readFunctions, type SourceFunction } from '../functions/read-functions.js';
import { listIgnoredFiles } from '../ignored-files.js';

const MOST_COPY_BYTES = 2_000_000;

export interface PlacedProbes {
  /** By the position of a subject, the id under which its file reports that it was loaded. */
  loadIds: Map<number, number>;
  /** The subjects that a built file holds in a form that could not be probed. */
  hiddenCopies: Set<number>;
}

/** Puts a probe into each subject in the side checkout. A subject's position is its probe's id. */
export async function placeProbes(
  side: Repository,
  subjects: SourceFunction[],
  marks: (Mark[] | undefined)[],
  folder: string,
): Promise<PlacedProbes> {
  const { copies, hiddenCopies } = await findBuiltCopies(side, subjects);
  const byFile = new Map<string, [number, SourceFunction][]>();
  for (const [id, each] of [...subjects.entries(), ...copies])
    if (!each.site.isSealed) addTo(byFile, each.source.path, [id, each]);

  const loadIds = new Map<number, number>();
  for (const entries of byFile.values()) {
    const [first, ...rest] = entries.sort(
      ([, one], [, other]) => one.site.node.range().start.index - other.site.node.range().start.index,
    );
    if (!first) continue;
    for (const [id] of entries) if (!loadIds.has(id)) loadIds.set(id, first[0]);
    // A built copy has other branches than its source.
    const toProbe = ([id, each]: [number, SourceFunction]): Probe => ({
      id,
      site: each.site,
      marks: each === subjects[id] ? (marks[id] ?? []) : [],
    });
    await writeProbedFile(side, first[1], [toProbe(first), ...rest.map(toProbe)], folder);
  }
  return { loadIds, hiddenCopies };
}

async function writeProbedFile(
  side: Repository,
  { source, prober }: SourceFunction,
  probes: [Probe, ...Probe[]],
  folder: string,
): Promise<void> {
  const runtime = await writeRuntime(prober, folder);
  for (const file of prober.instrument({ ...source, probes, folder, runtime }))
    await writeFile(path.join(side.root, file.path), file.text);
}

async function writeRuntime({ runtimeFile }: Prober, folder: string): Promise<SourceText> {
  const template = await readFile(findPackageFile(`ecosystems/${runtimeFile}`), 'utf8');
  const text = template.replace(/["']__FOLDER__["']/, () => JSON.stringify(folder));
  const file = path.join(folder, path.basename(runtimeFile));
  await writeFile(file, text);
  return { path: file, text };
}

/** Tests may run what a build made of the source, without building it again. That copy gets the same probe. */
async function findBuiltCopies(side: Repository, subjects: SourceFunction[]) {
  const copies: [number, SourceFunction][] = [];
  const hiddenCopies = new Set<number>();
  const languages = new Set(subjects.map(({ source }) => source.language));
  const tracked = (await gitFields(side, ['ls-files', '-z'])).filter(
    (file) => findReasonToSkipPath(file) === 'generated',
  );
  for (const file of [...(await listIgnoredFiles(side)), ...tracked]) {
    const language = findLanguage(file);
    const stats = language && languages.has(language) ? await lstat(path.join(side.root, file)) : undefined;
    if (!stats?.isFile() || stats.size > MOST_COPY_BYTES || isTestPath(file)) continue;
    const text = await readFile(path.join(side.root, file), 'utf8');
    const words = identifiersIn(text);
    const held = [...subjects.entries()].filter(
      ([, { site, source }]) => source.language === language && words.has(site.name),
    );
    const functions = held.length > 0 ? await readFunctions(file, text) : [];
    for (const [id, { symbol }] of held) {
      const [copy, rival] = functions.filter((each) => each.symbol === symbol);
      if (copy && !rival && !copies.some(([, other]) => other === copy)) copies.push([id, copy]);
      else if (rival || findReasonToSkipText(file, text) === 'minified') hiddenCopies.add(id);
    }
  }
  return { copies, hiddenCopies };
}
