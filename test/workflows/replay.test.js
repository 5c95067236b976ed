import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { DefaultLogger, Runtime, Worker } from '@temporalio/worker';
import { describe, it } from 'mocha';

const HISTORIES = path.join(import.meta.dirname, '../fixtures/histories');
const BUNDLE = path.join(import.meta.dirname, '../../dist/workflow-bundle.js');

describe('a run that an earlier build started', () => {
  it('replays against the present workflows', async () => {
    Runtime.install({ logger: new DefaultLogger('ERROR') });
    const names = readdirSync(HISTORIES, { recursive: true }).filter((name) => name.endsWith('.json.gz'));
    const histories = names.map((name) => JSON.parse(gunzipSync(readFileSync(path.join(HISTORIES, name)))));
    const errors = [];
    for await (const { error } of Worker.runReplayHistories({ workflowBundle: { codePath: BUNDLE } }, histories))
      errors.push(error?.message);
    for (const kind of ['cascade-paused', 'wave', 'dispatch-paused']) assert.match(names.join(), new RegExp(kind));
    assert.deepEqual(
      Object.fromEntries(names.map((name, at) => [name, errors[at]])),
      Object.fromEntries(names.map((name) => [name, undefined])),
    );
    assert.equal(errors.length, names.length);
  });
});
