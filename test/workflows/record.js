// Records a history of each kind of workflow for replay.test.js: `node test/workflows/record.js LABEL`.
// Use a new label after a release. An old history is never recorded again, since open runs like it still exist.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import protoUtils from '@temporalio/common/lib/proto-utils';
import '../support/clean-environment.js';
import { createTeam, moduleWithTest } from '../support/agents.js';
import { withClient } from '../support/history.js';
import { claimsOn, reviewedProject, scriptedReviewers } from '../support/reviews.js';
import { scriptedFixer } from '../support/scripted-fixer.js';
import { sharedHome, stopSharedHome } from '../support/shared-home.js';
import { BROKEN, cart, createShop, FIXED, RESHAPED, START } from '../support/shop.js';

const [label] = process.argv.slice(2);
assert.ok(label, 'Give a label, such as the version.');
const folder = path.join(import.meta.dirname, '../fixtures/histories', label);

/** Takes this machine's names out of every string and payload. */
function anonymise(value, root) {
  const clean = (text) =>
    text.replaceAll(root, '/project').replaceAll(sharedHome(), '/home').replaceAll(`@${hostname()}`, '@host');
  for (const [key, part] of Object.entries(value)) {
    if (typeof part === 'string') value[key] = clean(part);
    else if (part instanceof Uint8Array) value[key] = Buffer.from(clean(Buffer.from(part).toString()));
    else if (typeof part === 'object' && part !== null) anonymise(part, root);
  }
  return value;
}

async function record(name, { root }, { workflow_id: workflowId }) {
  const file = path.join(folder, `${name}.json.gz`);
  if (existsSync(file)) return;
  const history = await withClient((client) => client.workflow.getHandle(workflowId).fetchHistory());
  const json = `{"workflowId":${JSON.stringify(workflowId)},"history":${protoUtils.historyToJSON(anonymise(history, root))}}`;
  writeFileSync(file, gzipSync(json));
}

try {
  mkdirSync(folder, { recursive: true });
  const fixer = scriptedFixer(
    { write: { 'src/cart.js': cart({ start: '2' }) } },
    { write: { 'src/cart.js': RESHAPED } },
  );
  const shop = createShop(BROKEN, { ...fixer.config(), mode: 'human-gated' });
  await record('cascade-paused', shop, await shop.expect(5, START));
  await shop.expect(0, ['signal', 'TASK-003', 'approve']);
  await record('cascade-approved', shop, await shop.expect(2, ['wait', 'TASK-003']));

  const unrepaired = createShop(BROKEN, {});
  await record('tiers-skipped', unrepaired, await unrepaired.expect(1, START));
  const wave = createShop(FIXED);
  await record('wave', wave, await wave.expect(0, ['start', '--wave', '1', '--checkpoint']));

  const tasks = {
    'T1 Add one': [{ write: moduleWithTest('one', 2, 1) }],
    'T2 Add two': [{ write: moduleWithTest('two', 2) }],
  };
  const team = createTeam(tasks, { config: { agents: { default: { max_retries: 1 } } } });
  const paused = await team.expect(5, ['run', '--all']);
  await record('dispatch-paused', team, paused);
  await record('task-escalated', team, paused.runs[0]);
  await team.expect(0, ['signal', 'T1', 'approve']);
  await record('dispatch-ended', team, await team.expect(7, ['wait', 'RUN-ALL']));
  await record('task-overridden', team, paused.runs[0]);

  const reviewers = await scriptedReviewers({ quality: claimsOn(/db\.write/) });
  const reviewed = reviewedProject();
  for (const name of ['a', 'b', 'c']) reviewed.commit({ [`${name}.js`]: 'db.write(row);\n' });
  const { run_id: runId } = await reviewed.review(['HEAD~3..HEAD', '--now'], { env: reviewers.env });
  await record('review', reviewed, { workflow_id: `REVIEW-${runId}` });
  await reviewers.close();
} finally {
  await stopSharedHome();
}
