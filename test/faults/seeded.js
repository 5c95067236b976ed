// A seed chooses a scenario, a victim and a moment. The disturbed trial must end as the undisturbed one does.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { observe } from './observe.js';
import { backgroundPid, killMarked } from './processes.js';
import { SCENARIOS } from './scenarios.js';
import { Trial } from './trial.js';

const POLL_MS = 8;
/** The worker has most to lose, so it is chosen most. Five choices, so that they pair with every scenario. */
const VICTIMS = [['worker'], ['cli'], ['server'], ['worker'], ['cli', 'worker', 'server']];

const references = new Map();

export function planOf(seed) {
  const names = Object.keys(SCENARIOS);
  return { scenario: names[seed % names.length], victims: VICTIMS[seed % VICTIMS.length] };
}

/** The undisturbed trial: how it ended, and how long it went on after each git command. */
export function referenceOf(scenario) {
  if (!references.has(scenario)) references.set(scenario, runUndisturbed(scenario));
  return references.get(scenario);
}

async function runUndisturbed(scenario) {
  const trial = await Trial.prepare(scenario);
  const times = [performance.now()];
  const timer = setInterval(() => {
    for (const calls = trial.gitCalls().length; times.length <= calls;) times.push(performance.now());
  }, POLL_MS);
  try {
    const { exitCode } = await trial.carryOut();
    assert.equal(exitCode, trial.exitCode, trial.transcript.join('\n'));
    const gaps = times.map((time, step) => (times[step + 1] ?? performance.now()) - time);
    return { gaps, ending: { exitCode, ...observe(trial.project, trial.home), orphans: [] } };
  } finally {
    clearInterval(timer);
    await trial.end();
  }
}

function randomOf(...seeds) {
  return createHash('sha256').update(seeds.join()).digest().readUInt32BE() / 2 ** 32;
}

/** One moment in three is even over time, which favours start-up and commands; the others are even over git commands. */
export function momentOf(gaps, ...seeds) {
  const weights = randomOf(...seeds, 'kind') < 1 / 3 ? gaps : gaps.map(() => 1);
  let rest = randomOf(...seeds, 'step') * weights.reduce((sum, weight) => sum + weight);
  const step = weights.findIndex((weight) => (rest -= weight) < 0);
  return { step, delayMs: randomOf(...seeds, 'delay') * gaps[step] };
}

/** Waits for the moment, or for the next git command if this trial is quicker. Returns where the trial is. */
export async function reach(trial, { step, delayMs }) {
  while (!trial.isOver && trial.gitCalls().length < step) await sleep(POLL_MS);
  const due = performance.now() + delayMs;
  while (!trial.isOver && performance.now() < due && trial.gitCalls().length <= step) await sleep(1);
  const calls = trial.gitCalls();
  return `after call ${calls.length} (${calls.at(-1) ?? 'none'})`;
}

/** A victim that has yet to start is killed as soon as it has. Returns nothing if the trial ends first. */
async function kill(trial, victims, moment) {
  for (let where = await reach(trial, moment); !trial.isOver; await sleep(POLL_MS)) {
    const pidsOf = async (victim) =>
      victim === 'cli' ? [...trial.commands].map(({ pid }) => pid) : backgroundPid(trial.home, victim);
    const pids = (await Promise.all(victims.map(pidsOf))).flat();
    if (pids.filter((pid) => killMarked(pid, trial.marker)).length > 0) return where;
  }
  return undefined;
}

/** Throws if an invariant is broken. Otherwise returns what `disturbing` does: where the fault struck, if it did. */
export async function checkTrial(trial, { ending }, disturbing) {
  const seen = {};
  try {
    try {
      seen.exitCode = (await trial.carryOut()).exitCode;
      Object.assign(seen, observe(trial.project, trial.home));
    } finally {
      trial.makeRoom();
      seen.orphans = await trial.end();
    }
    assert.deepEqual(seen, ending);
  } catch (error) {
    error.message = `Struck ${await disturbing}. ${error.message}\n${trial.transcript.join('\n')}`;
    throw error;
  }
  return disturbing;
}

/** A trial that ends before its kill proves nothing, and is drawn again. */
export async function runSeed(seed, draw = 0) {
  const { scenario, victims } = planOf(seed);
  const reference = await referenceOf(scenario);
  const trial = await Trial.prepare(scenario);
  const killing = kill(trial, victims, momentOf(reference.gaps, seed, draw));
  return (await checkTrial(trial, reference, killing)) ?? runSeed(seed, draw + 1);
}
