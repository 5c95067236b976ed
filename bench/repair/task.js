// The work that an agent is taken to have done, of which the bug is a small part.
import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { readOutline } from '../../features/retrieval/read-outline.js';
import { covers, lineAt } from '../../features/retrieval/outline.js';
import { isTestPath } from '../../ecosystems/test-paths.js';
import { seed } from './bugs.js';

const NEW_FILE_LINES = 200;
const NEW_FUNCTIONS = 9;
const COMPANION_LINES = [15, 120];

/**
 * The task wrote the faulty file if that is small, and otherwise the faulty function and its eight nearest neighbours.
 * It also wrote one other small file in the same folder. `before` has each file as it was, and null for a new one.
 */
export async function taskOf(bug, source) {
  const { text, offset } = seed(bug, await readFile(path.join(source, bug.file), 'utf8'));
  const line = lineAt(text, offset);
  const functions = await listFunctions(bug.file, text);
  const faulty = functions.find(({ lines }) => covers(lines, [line, line]));
  if (!faulty) throw new Error(`${bug.id} is in no function.`);
  const { bareStart, end, preface = { start: end, end } } = faulty;
  const withoutDocstring = text.slice(bareStart, preface.start) + text.slice(preface.end, end);
  const fault = { faultyCode: [text.slice(bareStart, end), withoutDocstring], faultyLine: line };
  if (bug.caller) return { ...(await taskOfCaller(bug, source, text)), ...fault };
  const first = Math.max(0, functions.indexOf(faulty) - (numberFrom(bug.id) % NEW_FUNCTIONS));
  const written = functions.slice(first, first + NEW_FUNCTIONS).map(({ lines }) => lines);
  const companion = await companionOf(bug, source);
  const before = { [bug.file]: countLines(text) <= NEW_FILE_LINES ? null : withoutLines(text, written) };
  if (companion) before[companion] = null;
  const files = Object.keys(before).toSorted();
  return {
    id: 'T001',
    text: `Implement ${files.map((file) => `\`${file}\``).join(' and ')}`,
    files,
    before,
    after: { [bug.file]: text },
    ...fault,
  };
}

/** The task wrote only the first function at or after the caller's anchor. The bug was there before it. */
async function taskOfCaller({ id, file, caller }, source, seeded) {
  const text = caller.file === file ? seeded : await readFile(path.join(source, caller.file), 'utf8');
  if (!text.includes(caller.anchor)) throw new Error(`The caller of ${id} is not in the published code.`);
  const line = lineAt(text, text.indexOf(caller.anchor));
  const written = (await listFunctions(caller.file, text)).find(({ lines }) => lines[1] >= line);
  return {
    id: 'T001',
    text: `Implement \`${written.name}\` in \`${caller.file}\``,
    files: [caller.file],
    before: { [file]: seeded, [caller.file]: withoutLines(text, [written.lines]) },
    after: { [file]: seeded },
  };
}

async function listFunctions(file, text) {
  const { definitions } = await readOutline(file, text);
  return definitions.filter(({ kind, parent }) => kind === 'function' && parent?.kind !== 'function');
}

export function withoutLines(text, ranges) {
  return text
    .split('\n')
    .filter((_, at) => !ranges.some((range) => covers(range, [at + 1, at + 1])))
    .join('\n');
}

async function companionOf({ id, file }, source) {
  const folder = path.dirname(file);
  const candidates = [];
  for (const name of (await readdir(path.join(source, folder))).toSorted()) {
    const other = path.join(folder, name);
    if (other === file || path.extname(other) !== path.extname(file) || isTestPath(other)) continue;
    const text = await readFile(path.join(source, other), 'utf8');
    const hasFunctions = (await readOutline(other, text)).definitions.some(({ kind }) => kind === 'function');
    const lines = countLines(text);
    if (hasFunctions && lines >= COMPANION_LINES[0] && lines <= COMPANION_LINES[1]) candidates.push(other);
  }
  return candidates[numberFrom(id) % candidates.length];
}

function numberFrom(text) {
  return createHash('sha256').update(text).digest().readUInt32BE();
}

function countLines(text) {
  return text.split('\n').length;
}
