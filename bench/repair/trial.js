import path from 'node:path';
import { isRepaired } from './cases.js';
import { startMeter } from './meter.js';
import { CACHE } from './packages.js';
import { remember } from './remember.js';
import { aider } from './tools/aider.js';
import { plain } from './tools/plain.js';
import { sentinel } from './tools/sentinel.js';

/** Each works in a checkout of its own, and then calls `score(root, claimsPass, log)`. */
export const TOOLS = { sentinel, aider, plain };

export function resultsFolder({ label, model, iterations, replyTokens }) {
  return path.join(CACHE, 'results', encodeURIComponent([label, model, iterations, replyTokens].join('-')));
}

/** One tool on one bug. The result is stored with every prompt and reply, and is not run again. */
export function trial(tool, repairCase, settings) {
  return remember(path.join(resultsFolder(settings), tool, `${repairCase.bug.id}.json`), async () => {
    const meter = await startMeter(settings.url, settings);
    const startedAt = Date.now();
    try {
      return await TOOLS[tool](repairCase, { ...settings, url: meter.url }, async (root, claimsPass, log = '') => {
        const seconds = (Date.now() - startedAt) / 1000;
        // A broken set-up must not count against a tool.
        if (meter.errors.length > 0 || (meter.calls.length === 0 && !claimsPass))
          throw new Error(`${tool} did not hear the model on ${repairCase.bug.id}. ${meter.errors.join(' ')}\n${log}`);
        const repaired = claimsPass && (await isRepaired(repairCase, root));
        return { repaired, isFalsePass: claimsPass && !repaired, seconds, calls: meter.calls, log };
      });
    } finally {
      meter.stop();
    }
  });
}
