// Parts of the steps that prepare an attempt and write the manifest. A memory that fails never fails the run.
import path from 'node:path';
import { ProjectIndex } from '../../../features/retrieval/index.js';
import { readErrorMessage } from '../../../platform/errors.js';
import { readVersions } from '../../../platform/git/blobs.js';
import { plural } from '../../../platform/text/plain-text.js';
import { chooseExamples } from '../fix-memory/choose-examples.js';
import { FixMemory } from '../fix-memory/fix-memory.js';
import { describeFix, type Fix } from '../fix-memory/fix.js';
import { buildSignature } from '../fix-memory/signature.js';
import { listSymptoms } from '../prompts/failure.js';
import { keptAttempts, type Repair, repairEdits } from '../repair.js';
import { recallFailure } from './evidence.js';

/** The failure as it was before any attempt was kept, which is the one that the whole repair answers. */
const FIRST_SIGNATURE = 'failure-signature';
const LAST_EXAMPLES = 'fix-examples';

/** Earlier repairs of failures like the one that the next attempt faces. */
export async function recallExamples(run: Repair): Promise<Fix[]> {
  const examples = await withMemory(run, async (memory) => {
    const signature = buildSignature(listSymptoms(await recallFailure(run), run.repository.root, run.masker.mask));
    if (keptAttempts(run.record).length === 0) await run.keep(FIRST_SIGNATURE, signature);
    const last = await run.recall<{ signature: string; fixes: Fix[] }>(LAST_EXAMPLES);
    if (last?.signature === signature) return last.fixes;
    const fixes = await lookUp(run, memory, signature);
    await run.keep(LAST_EXAMPLES, { signature, fixes });
    return fixes;
  });
  return examples ?? [];
}

/** Stores the repair of a run that has passed, if it was a repair that turned the tests green. */
export async function rememberRepair(run: Repair): Promise<void> {
  const kept = keptAttempts(run.record);
  if (!kept.at(-1)?.gates.some(({ name, status }) => name === 'test' && status === 'passed')) return;
  await withMemory(run, async (memory) => {
    const repair = {
      id: run.request.runId,
      now: new Date(),
      signature: (await run.recall<string>(FIRST_SIGNATURE)) ?? '',
      reason: [...new Set(kept.flatMap(({ reason }) => reason ?? []))].join(' '),
      files: (await readVersions(run.repository, repairEdits(run.record))).versions,
    };
    const fix = describeFix(repair, run.masker);
    if (fix) await memory.remember(fix, run.request.config.fix_memory);
  });
}

async function lookUp(run: Repair, memory: FixMemory, signature: string): Promise<Fix[]> {
  const { fix_memory: settings, retrieval } = run.request.config;
  const fixes = signature && settings.max_examples > 0 ? await memory.candidates(signature, settings) : [];
  if (fixes.length === 0) return [];
  const { masker, home, repository } = run;
  const folder = path.join(memory.folder, 'index');
  const options = { folder, settings: retrieval, env: repository.env, masker, home, signal: run.signal };
  const index = await ProjectIndex.open(options);
  const examples = await chooseExamples(index, fixes, signature, settings.max_examples);
  await index.save();
  memory.warnings.push(...index.warnings);
  const how = index.mode === 'lexical' ? 'lexically' : 'by embeddings';
  if (examples.length > 0)
    await run.report('note', `Fix memory: ${plural(examples.length, 'similar repair')}, found ${how}`);
  return examples;
}

async function withMemory<T>(run: Repair, work: (memory: FixMemory) => Promise<T>): Promise<T | undefined> {
  if (!run.request.config.fix_memory.enabled) return undefined;
  const memory = new FixMemory(run.repository.commonDir, run.home, run.signal);
  const result = await work(memory).catch((error: unknown) => {
    run.signal.throwIfAborted();
    memory.warnings.push(`Fix memory failed: ${readErrorMessage(error)}`);
    return undefined;
  });
  for (const warning of memory.warnings) await run.warn(warning);
  return result;
}
