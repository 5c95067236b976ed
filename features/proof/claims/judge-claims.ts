import path from 'node:path';
import { isDocument } from '../../../ecosystems/file-roles.js';
import { findLanguage } from '../../../ecosystems/languages.js';
import { isTestPath } from '../../../ecosystems/test-paths.js';
import { exists } from '../../../platform/files/files.js';
import { listSources } from '../../../platform/git/sources.js';
import { isGlob, normalName, type RunTask } from '../../plan/index.js';
import { findImporters } from '../../radius/index.js';
import type { ChargedFinding } from '../../verdict/index.js';
import { makeFinding } from '../finding.js';
import type { JudgedClaim } from '../proof.js';
import { changesCode } from './changes-code.js';
import { type Ground, matchFiles } from './ground.js';
import { isAdded, isDefined, isEdited, isRemoved, isUsed } from './judge-symbols.js';
import { type Claim, readClaims } from './read-claims.js';

/** Undefined for a claim that turns out to be doubtful. Otherwise what is amiss, or null. */
type Fault = string | null | undefined;

export async function judgeClaims(ground: Ground): Promise<{ claims: JudgedClaim[]; findings: ChargedFinding[] }> {
  const result = { claims: [] as JudgedClaim[], findings: [] as ChargedFinding[] };
  for (const task of ground.query.tasks) {
    const claims = readClaims(task.text).filter(isJudgeable);
    const isEarlier = await isDoneEarlier(task, claims, ground);
    for (const [text, claim] of new Map(claims.map((each) => [describeClaim(each), each]))) {
      // "Add `toll` in toll.js" is one claim, unless `toll` is there and the file is untouched.
      const isImplied = claim.file !== undefined && claims.some(({ place }) => place?.file === claim.file);
      const fault = await findFault(claim, ground, isEarlier);
      const isTold = isImplied && (fault === null || result.findings.some((finding) => finding.task === task.id));
      if (fault === undefined || isTold) continue;
      result.claims.push({ text, met: fault === null, task: task.id });
      if (fault === null) continue;
      const place = { file: claim.file ?? claim.place?.file ?? ground.query.taskFile ?? '', line: 0 };
      const message = `${task.id} says to ${text}, but ${fault}.`;
      result.findings.push({ ...makeFinding('claim-not-met', place, message), task: task.id });
    }
  }
  return result;
}

/** Work that came with another task's, and was let through with it, is there although this change does not show it. */
async function isDoneEarlier({ id }: RunTask, claims: Claim[], ground: Ground): Promise<boolean> {
  if (ground.change.doneEarlier.has(id)) return true;
  const added = claims.filter(({ kind, symbol }) => kind === 'add' && symbol);
  if (ground.query.base.source !== 'last_verified' || added.length === 0) return false;
  return !(await Promise.all(added.map((claim) => findFault(claim, ground, true)))).some(Boolean);
}

function isJudgeable({ kind, file, place }: Claim): boolean {
  const isPattern = (name = '') => isGlob(name) || /[<>[\]$~]|\/$|^\.\.|^\//.test(name);
  return kind !== 'name' && kind !== 'test' && !isPattern(file) && !isPattern(place?.file);
}

function describeClaim({ kind, file, symbol, place }: Claim): string {
  const spell = (thing: Pick<Claim, 'file' | 'symbol'>) => thing.file ?? `\`${thing.symbol}\``;
  const verb = kind === 'fix' ? 'edit' : kind === 'exist' ? 'work in' : kind;
  return `${verb} ${spell({ file, symbol })}${place ? ` in ${spell(place)}` : ''}`;
}

async function findFault(claim: Claim, ground: Ground, isEarlier: boolean): Promise<Fault> {
  const { kind, file, symbol = '', place } = claim;
  if (file) return findFileFault(kind, file, ground, isEarlier);
  const tell = (isMet: boolean | undefined, fault: string) => (isMet === undefined ? undefined : isMet ? null : fault);
  if (kind === 'add') return tell(await isAdded(symbol, place?.file, ground), 'the code has no such name');
  if (kind === 'use' && place) return tell(await isUsed(symbol, place, ground), 'nothing there uses it');
  if (kind === 'remove') return tell(await isRemoved(symbol, ground), 'it is still defined');
  if (isEarlier) return undefined;
  const isMet = await isEdited(symbol, ground);
  const isOnlyWords = claim.needsCode && (await isDefined(symbol, ground)) && !(await changesCode(ground));
  if (isOnlyWords) return 'no code has changed';
  // The behaviour may come from further down, or from a setting.
  return claim.needsCode && !isMet ? undefined : tell(isMet, 'it is as it was');
}

async function findFileFault(kind: Claim['kind'], name: string, ground: Ground, isEarlier: boolean): Promise<Fault> {
  const { query, change } = ground;
  const present = matchFiles(name, change.files);
  const touched = matchFiles(
    name,
    change.edits.map((edit) => edit.path),
  );
  if (present.some(query.isOwnFile) || path.posix.extname(name) === '') return undefined;
  if (kind === 'remove')
    return present.some((file) => `/${file}`.endsWith(`/${normalName(name)}`)) && touched.length === 0
      ? 'it is still there'
      : null;
  const isSource = findLanguage(name) !== undefined || isDocument(name);
  if (touched.length > 0) return present.length > 0 || kind !== 'add' ? null : 'it was removed';
  if (present.length === 0) {
    // Any other file may be one that the program writes or reads, or that is kept out of git on purpose.
    const isOnDisk = await exists(path.join(query.repository.root, name));
    if (!isSource && (kind !== 'add' || isOnDisk)) return undefined;
    return isOnDisk ? 'git ignores it, so it would not be committed' : 'there is no such file';
  }
  if (kind === 'exist' || isEarlier) return null;
  if (kind === 'fix' && (!isSource || isTestPath(name) || (await reliesOnChange(present, ground))))
    return change.edits.length > 0 ? undefined : 'nothing has changed';
  return 'it is untouched';
}

/** A fault that shows in one file may be mended in another that it imports. */
async function reliesOnChange(files: string[], { query, change }: Ground): Promise<boolean> {
  const changed = change.edits.map((edit) => edit.path).filter((file) => !isTestPath(file));
  const importers = await findImporters(changed, await listSources(query.repository, query.tree));
  return importers.some(({ file }) => files.includes(file));
}
