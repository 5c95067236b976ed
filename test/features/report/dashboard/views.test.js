import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describe, it } from 'mocha';
import { listRuns } from '../../../../features/report/dashboard/list.js';
import { planWaves } from '../../../../features/report/dashboard/plan.js';
import { parseManifest } from '../../../../features/report/read-manifest.js';
import { buildRow, needsDecision } from '../../../../features/report/dashboard/rows.js';
import { computeTrends } from '../../../../features/report/dashboard/trends.js';
import { describeCascade, describeStanding } from '../../../../features/report/wording/standing.js';
import { manifestOf } from '../../../support/manifests.js';

/** Takes the oldest first, and gives the newest first. */
const rowsOf = (...runs) => runs.map(([id, fields]) => buildRow(manifestOf(id, fields))).reverse();

describe("the dashboard's plan", () => {
  function statesOf(ticked, rows) {
    const tasks = Object.entries(ticked).map(([key, done]) => ({ key, done, title: key, dependsOn: [] }));
    const [wave] = planWaves(tasks, { waves: [{ id: 1, tasks: tasks.map(({ key }) => ({ id: key })) }] }, rows);
    return wave.tasks.map(({ state }) => state);
  }

  it('shows a tick with no run as unverified, and the latest run unless an older one still waits', () => {
    const rows = rowsOf(['C'], ['C', { finalResult: 'SENTINEL_FAILURE' }], ['D', { finalResult: 'WAITING' }], ['D']);
    assert.deepEqual(statesOf({ A: false, B: true, C: true, D: true }, rows), [
      'PENDING',
      'UNVERIFIED',
      'SENTINEL_FAILURE',
      'WAITING',
    ]);
  });

  it('lets an open wave or dispatch stand in for the tasks that have no newer run', () => {
    const rows = rowsOf(
      ['A'],
      ['WAVE-1', { finalResult: 'RUNNING', tasks: ['A'] }],
      ['RUN-ALL', { finalResult: 'RUNNING', tasks: ['B', 'C'], children: {} }],
      ['B'],
    );
    assert.deepEqual(statesOf({ A: true, B: true, C: false }, rows), ['RUNNING', 'UNPROVEN', 'QUEUED']);
  });

  it('calls a pass proven only when every changed function is checked', () => {
    const proofOf = (claims, ...states) => ({
      proof: { functions: states.map((state) => ({ state })), claims, changed_expectations: [] },
    });
    const met = [{ met: true }];
    const rows = rowsOf(
      ['A', proofOf(met, 'checked')],
      ['B', proofOf(met, 'checked', 'run')],
      ['C', proofOf(met, 'unknown')],
      ['D', proofOf(met)],
      ['E', proofOf([])],
    );
    const ticked = { A: true, B: true, C: true, D: true, E: true };
    assert.deepEqual(statesOf(ticked, rows), ['PROVEN', 'PARTLY_PROVEN', 'UNPROVEN', 'PROVEN', 'UNPROVEN']);
  });
});

describe("the dashboard's counts", () => {
  it('asks once for a paused wave, and never for a dispatch as a whole', () => {
    const waiting = { finalResult: 'WAITING' };
    const rows = rowsOf(
      ['WAVE-1', waiting],
      ['A', { ...waiting, verified_with: 'WAVE-1' }],
      ['RUN-ALL', { ...waiting, children: {} }],
    );
    assert.deepEqual(
      rows.filter(needsDecision).map((row) => row.task_id),
      ['WAVE-1'],
    );
  });

  it('counts each verdict once, on its local day, and no skip or override as a pass', () => {
    const on = (day, hour) => ({ timestamp: new Date(2026, 2, day, hour).toISOString() });
    const cascade = { triggered: true, affected_tasks: ['Z'] };
    const rows = rowsOf(
      ['OLD', { ...on(1, 23), cost_usd: 9, cascade }],
      ['WAVE-1', { ...on(30, 23), cost_usd: 0.5, cascade, attempts: [{ tier: 'tier1' }, { tier: 'tier2' }] }],
      ['A', { ...on(30, 23), verified_with: 'WAVE-1', cascade, attempts: [{ tier: 'tier2' }] }],
      ['RUN-ALL', { ...on(31, 0), children: {} }],
      ...['OVERRIDDEN', 'ERROR', 'SKIPPED', 'WAITING'].map((finalResult) => ['B', { ...on(31, 0), finalResult }]),
    );
    const { buckets, total, cascades } = computeTrends(
      rows,
      [{ ...on(2, 0), cost_usd: 0.25 }],
      'month',
      new Date(2026, 2, 31, 9),
    );
    assert.deepEqual(total, {
      passed: 1,
      failed: 1,
      unverified: 1,
      dones: 1,
      false_dones: 1,
      tiers: { tier2: 1 },
      run_cost_usd: 0.5,
      review_cost_usd: 0.25,
    });
    assert.deepEqual([buckets[0].review_cost_usd, buckets[28].passed, buckets[29].failed], [0.25, 1, 1]);
    assert.deepEqual(
      cascades.map((row) => row.task_id),
      ['WAVE-1'],
    );
  });

  it('counts a "done" once for each tree, and none for a crash or for work that got no verdict', () => {
    const stub = {
      client: 'codex',
      finalResult: 'PLACEHOLDERS',
      findings: [{ blocking: true, category: 'placeholder' }],
    };
    const runs = [
      { outcome: 'crashed' },
      { outcome: 'failed', fault: 'tests', error: 'Out of credit' },
      { outcome: 'failed', fault: null },
      { outcome: 'failed' },
      { outcome: 'empty' },
      { outcome: 'failed', fault: 'cheat' },
      { outcome: 'conflict', agent: 'spare' },
    ];
    const rows = rowsOf(
      ['A', { ...stub, tree: 'one' }],
      ['A', { ...stub, tree: 'one' }],
      ['A', { client: 'codex', tree: 'two' }],
      ['B', { finalResult: 'HALTED' }],
      ['C', { finalResult: 'WAITING', agent: { type: 'builder', runs } }],
    );
    assert.deepEqual(computeTrends(rows, [], 'day', new Date()).agents, [
      { agent: 'builder', dones: 3, faults: { unrecorded: 1, no_work: 1, cheat: 1 } },
      { agent: 'codex', dones: 2, faults: { placeholder: 1 } },
      { agent: 'spare', dones: 1, faults: {} },
    ]);
  });

  it('counts a stopped run as failed only if a fault had been found', () => {
    const countFailed = (fields) =>
      computeTrends(rowsOf(['A', { finalResult: 'HALTED', ...fields }]), [], 'year', new Date()).total.failed;
    const agentOf = (run) => ({ agent: { type: 'builder', runs: [run] } });
    const stops = [
      {},
      agentOf({ outcome: 'crashed' }),
      agentOf({ outcome: 'empty' }),
      { attempts: [{ tier: 'tier1' }] },
    ];
    assert.deepEqual(stops.map(countFailed), [0, 0, 1, 1]);
  });

  it('filters, searches and pages the runs', () => {
    const rows = rowsOf(...Array.from({ length: 60 }, (_, at) => [`T${at}`]), [
      'X',
      { finalResult: 'ERROR', reason: 'No tests.' },
    ]);
    const list = (query) => listRuns(rows, { filter: 'all', search: '', page: 1, ...query });
    assert.deepEqual(
      [list({ page: 9 }).page, list({ page: 9 }).rows.length, list({ filter: 'passed' }).total],
      [2, 11, 60],
    );
    assert.deepEqual(list({ filter: 'failed', search: 'no TESTS x' }).rows, [rows[0]]);
  });
});

describe("the dashboard's wording", () => {
  it('says which of the tasks that a cascade affects got no note', () => {
    const tell = (affected_tasks, annotated_tasks) => describeCascade({ cascade: { affected_tasks, annotated_tasks } });
    assert.equal(tell([], []), 'It affects no pending task.');
    assert.equal(tell(['A'], []), 'It affects A. This run wrote no note to A.');
    assert.equal(tell(['A'], ['A']), 'It affects A. This run added a note to A.');
  });

  it('says that what cannot work is an agent', () => {
    const run = manifestOf('A', { finalResult: 'WAITING', agent: { unavailable: [{ agent: 'default' }] } });
    assert.equal(describeStanding(run).label, 'Agent default cannot work');
  });
});

describe('reading a manifest for the dashboard', () => {
  const parse = (json) => parseManifest('manifest.json', Buffer.from(json));

  it('takes one with a byte order mark, and names the field that is wrong', () => {
    const manifest = manifestOf('A');
    assert.deepEqual(parse(`\uFEFF${JSON.stringify(manifest)}`), manifest);
    assert.throws(() => parse(JSON.stringify({ ...manifest, attempts: [null] })), /"attempts.0" is missing or wrong/);
  });

  it('gives a sentence or a sound row, whatever one field holds', () => {
    const manifest = manifestOf('A');
    const property = fc.property(fc.constantFrom(...Object.keys(manifest)), fc.jsonValue(), (field, value) => {
      let parsed;
      try {
        parsed = parse(JSON.stringify({ ...manifest, [field]: value }));
      } catch (error) {
        return error.message.includes(field === 'format_version' ? 'version' : `"${field}`);
      }
      return Number.isFinite(computeTrends([buildRow(parsed)], [], 'day', new Date()).total.run_cost_usd);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
