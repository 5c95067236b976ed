import { setImmediate as nextTurn } from 'node:timers/promises';
import { changedLines, type LineRange, overlaps } from '../../core/changed-lines.js';
import type { CommitFinding } from '../../core/commit-review/finding.js';
import { lineFinder } from '../../core/placeholders/lines.js';
import { MAX_FILE_BYTES, skipReasonOfText } from '../../core/placeholders/skip-reason.js';
import { oneLine } from '../../core/plain-text.js';
import { isIllustration, whySkipped } from '../../core/prescan/file-roles.js';
import { movedLines } from '../../core/prescan/moved-lines.js';
import { prescanFinding, type Spot } from '../../core/prescan/rules.js';
import type { Secret } from '../../core/prescan/secret-assignments.js';
import type { Masker } from '../../core/secrets.js';
import type { FileVersions, SkippedFile, SourceText } from '../../core/source.js';
import { parseSource } from '../languages/parse.js';
import { findDebugPrints } from './debug-prints.js';
import { type EarlierFunctions, earlierFunctions, findLongFunctions } from './long-functions.js';
import { findMarkers } from './markers.js';
import { findQueriesInLoops } from './queries-in-loops.js';
import { findSecrets, valuesOf } from './secrets.js';

export interface PrescanOptions {
  secrets: boolean;
  markers: boolean;
  debugPrints: boolean;
  queriesInLoops: boolean;
  /** 0 turns the rule off. */
  maxFunctionLines: number;
  masker: Masker;
}

export interface PrescanReport {
  findings: CommitFinding[];
  skipped: SkippedFile[];
}

interface ChangedFile extends SourceText {
  before: string | null;
  changed: LineRange[];
}

const MAX_CODE_LENGTH = 200;
const HIDDEN = '[secret]';

/** Applies the prescan's own rules to the lines that a change wrote. It reads nothing but `files`. */
export async function scanVersions(files: FileVersions[], options: PrescanOptions): Promise<PrescanReport> {
  const skipped: SkippedFile[] = [];
  const found: { path: string; spot: Spot; code: string }[] = [];
  const secrets: Secret[] = [];
  const earlier = earlierFunctions(files, options.maxFunctionLines);
  const isMoved = movedLines(files);
  for (const { path, before, after } of files) {
    if (after === null || after === before) continue;
    const reason = whySkipped(path) ?? whyUnreadable(path, after);
    if (reason) {
      skipped.push({ file: path, reason });
      continue;
    }
    const file = { path, before, text: after.replace(/\r\n?/g, '\n'), changed: changedLines(before, after) };
    const lines = file.text.split('\n');
    const codeAt = ({ line }: Spot) => lines[line - 1] ?? '';
    // Secrets are looked for even when they are not reported, since another finding may quote one.
    const own = await findSecrets(path, file.text);
    for (const secret of own) secrets.push(secret);
    const spots = [...(options.secrets ? secretSpots(file, own) : []), ...(await codeSpots(file, options, earlier))]
      .filter((spot) => !['todo-marker', 'debug-print'].includes(spot.rule) || !isMoved(codeAt(spot)))
      .toSorted((first, second) => first.line - second.line);
    const oneALine = new Map(spots.toReversed().map((spot) => [`${spot.rule} ${spot.line}`, spot]));
    for (const spot of [...oneALine.values()].toReversed()) found.push({ path, spot, code: codeAt(spot) });
    // Syntax trees are freed only between turns of the event loop.
    await nextTurn();
  }

  const values = valuesOf(secrets);
  const hide = (text: string) =>
    options.masker.mask(values.reduce((rest, value) => rest.replaceAll(value, HIDDEN), text));
  const findings = found.map(({ path, spot, code }) => {
    const shown = oneLine(hide(code), MAX_CODE_LENGTH);
    const quote = spot.rule === 'todo-marker' || spot.rule === 'debug-print' ? `: ${shown}` : '';
    return prescanFinding(path, { ...spot, message: hide(spot.message) + quote }, shown);
  });
  return { findings, skipped };
}

function whyUnreadable(path: string, text: string): string | undefined {
  if (Buffer.byteLength(text) > MAX_FILE_BYTES) return 'oversized';
  return text.includes('\0') ? 'binary' : skipReasonOfText(path, text);
}

function secretSpots({ path, text, changed }: ChangedFile, secrets: Secret[]): Spot[] {
  const lineAt = lineFinder(text);
  const isMadeUp = isIllustration(path);
  return secrets
    .filter(({ isIssued }) => isIssued || !isMadeUp)
    .map(({ offset, label }) => ({ line: lineAt(offset), label }))
    .filter(({ line }) => overlaps(changed, [line, line]))
    .map(({ line, label }) => ({ rule: 'hardcoded-secret', line, message: `A secret is hard-coded: ${label}` }));
}

async function codeSpots(file: ChangedFile, options: PrescanOptions, earlier: EarlierFunctions): Promise<Spot[]> {
  const { changed, before } = file;
  const parsed = await parseSource(file.path, file.text);
  const markers = options.markers
    ? findMarkers(file, parsed).filter(({ line }) => overlaps(changed, [line, line]))
    : [];
  if (!parsed) return markers;
  return [
    ...markers,
    ...(options.debugPrints ? findDebugPrints(parsed, changed, before) : []),
    ...(options.queriesInLoops ? findQueriesInLoops(parsed, changed) : []),
    ...(options.maxFunctionLines > 0
      ? await findLongFunctions(parsed, changed, options.maxFunctionLines, earlier)
      : []),
  ];
}
