// With no model: is the faulty function ranked first, and is it in the first prompt?
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { buildRepairPrompt } from '../../features/repair/prompts/repair-prompt.js';
import { traceFailure } from '../../features/repair/trace-failure.js';
import { covers } from '../../features/retrieval/outline.js';
import { ollama } from '../../platform/models/ollama.js';
import { promptTokens } from '../../platform/models/tokens.js';
import { createMasker } from '../../platform/secrets/masker.js';
import { changedLines } from '../../platform/text/changed-lines.js';
import { cached, filesIn } from './cases.js';
import { inLaboratory } from './laboratory.js';

export const BUDGET_TOKENS = 4000;

/** Without `hints`, the prompt's builder is told neither the task nor what it changed. A trace is kept under `label`. */
export async function firstPrompt(repairCase, { hints, label }) {
  const { bug, published, task, visible, failure } = repairCase;
  const written = { ...visible, ...task.after };
  const read = async (file) => Buffer.from(written[file] ?? (await readFile(path.join(published.source, file))));
  const changed = {};
  for (const file of hints ? task.files : []) changed[file] = changedLines(task.before[file], String(await read(file)));
  let spectrum;
  const trace = async (sources) => {
    const run = () => inLaboratory(repairCase, (experiment, suite) => traceFailure(experiment, suite, sources));
    ({ spectrum } = await cached(published, ['trace', label, task.after], run));
    return spectrum;
  };
  const { prompt, suspects } = await buildRepairPrompt({
    files: (await filesIn(published.source)).map((file) => ({ path: file, read: () => read(file) })),
    root: failure.root,
    task: hints ? task : undefined,
    changedLines: changed,
    failure,
    trace,
    attempts: [],
    requested: [],
    format: ollama.editFormat,
    budgetTokens: BUDGET_TOKENS,
    masker: createMasker({}),
  });
  const tokens = promptTokens(prompt);
  const isFaulty = ({ path: file, lines }) => file === bug.file && covers(lines, [task.faultyLine, task.faultyLine]);
  const isFound = tokens <= BUDGET_TOKENS && task.faultyCode.some((text) => prompt.user.includes(text));
  return { prompt, suspects, spectrum, tokens, isFound, isFirst: suspects.slice(0, 1).some(isFaulty) };
}
