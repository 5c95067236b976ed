// With no model: is the single edit that sentinel would take right, or merely green?
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { SEARCH_SECONDS } from '../../features/repair/contract.js';
import { findPassing, listCandidates } from '../../features/repair/single-edits/search.js';
import { succeeded } from '../../platform/process/command-outcome.js';
import { cached, inCheckout, isRepaired, runSuite } from './cases.js';
import { inLaboratory } from './laboratory.js';
import { firstPrompt } from './locate.js';

/** Every edit that turns the visible tests green, and whether the withheld ones pass with it too. */
export function findGreenEdits(repairCase, label) {
  const { published, task } = repairCase;
  return cached(published, ['single edits', label, task.after], async () => {
    const { suspects, spectrum } = await firstPrompt(repairCase, { hints: true, label });
    const read = (file) => task.after[file] ?? readFile(path.join(published.source, file), 'utf8');
    const candidates = spectrum ? await listCandidates(suspects, spectrum, read) : [];
    const passing = await inLaboratory(repairCase, async (experiment, suite) => {
      const found = [];
      const deadline = Date.now() + SEARCH_SECONDS * 1000;
      for await (const candidate of findPassing({ ...experiment, deadline }, suite, candidates)) found.push(candidate);
      return found;
    });
    return { tried: candidates.length, passing: await scoreEach(repairCase, passing) };
  });
}

async function scoreEach(repairCase, candidates) {
  const scores = [];
  for (const { path: file, text, edit } of candidates) {
    const score = async (root) => {
      await writeFile(path.join(root, file), text);
      const isGreen = succeeded((await runSuite(repairCase.published, root)).outcome);
      return { file, ...edit, isGreen, isRight: isGreen && (await isRepaired(repairCase, root)) };
    };
    scores.push(await inCheckout(repairCase, score));
  }
  return scores;
}
