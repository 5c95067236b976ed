// What the repair's experiments get of a run: here a scratch copy of the case stands for the side checkout.
import path from 'node:path';
import { execa } from 'execa';
import { runTests } from '../../features/gates/run-tests.js';
import { openRepository } from '../../platform/git/repository.js';
import { inCheckout } from './cases.js';

const TIMEOUT_SECONDS = 300;

/** Calls `work` with the experiment and the failed suite. */
export function inLaboratory(repairCase, work) {
  const { published, failure } = repairCase;
  return inCheckout(repairCase, async (root) => {
    const repository = await openRepository(root, published.env);
    const scratchFolder = path.join(root, '.git', 'scratch');
    await execa({ cwd: root })`git add --all`;
    const laboratory = {
      scratchFolder,
      async layOut() {
        await execa({ cwd: root })`git checkout -- .`;
        return repository;
      },
      async run({ timeoutSeconds }, { env }, focus) {
        const request = { command: published.test, cwd: root, root, scratchDir: scratchFolder, focus };
        const startedAt = Date.now();
        // An edit that keeps a file's size must not find the bytecode of the one before it.
        const ran = await runTests({
          ...request,
          env: { ...env, PYTHONDONTWRITEBYTECODE: '1' },
          timeoutMs: timeoutSeconds * 1000,
        });
        const seconds = (Date.now() - startedAt) / 1000;
        return {
          ...ran,
          result: { status: seconds < timeoutSeconds ? 'failed' : 'timed_out', duration_seconds: seconds },
        };
      },
    };
    // All of these suites are quick enough to be traced whole.
    const suite = { gate: { timeoutSeconds: TIMEOUT_SECONDS }, report: failure.report, seconds: 1 };
    return work({ repository, laboratory }, suite);
  });
}
