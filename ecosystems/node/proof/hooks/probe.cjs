// Evaluated inside each probed module, so that substitutes belong to the realm of its tests.
const FOLDER = '__FOLDER__';
const TRACED_CALLS = 40;
const OBSERVED_RESULTS = 40;
const MARKED_HITS = 100000;

// Tests replace these, so they are taken as the module loads.
const { openSync, readFileSync, writeSync } = globalThis.process.getBuiltinModule('node:fs');
const { isPromise, isMap, isSet } = globalThis.process.getBuiltinModule('node:util').types;

const events = openSync(`${FOLDER}/events`, 'a');
const knockOuts = new Map(
  readFileSync(`${FOLDER}/knock-outs`, 'utf8')
    .split('\n')
    .map((line) => line.split('\t'))
    .map(([id, variant, detail]) => [id, { isDifferent: variant === 'different', detail }]),
);
const calls = new Map();
const results = new Map();
const lastTests = new Map();
/** Holds a function that gives the running test. The hook in mocha sets it too. */
const RUNNING_TEST = Symbol.for('sentinel.runningTest');

if (globalThis.process.env.NODE_TEST_CONTEXT) globalThis[RUNNING_TEST] ??= followNodeTests();

/** Each of node:test's tests is an asynchronous resource, and runs inside its own scope. */
function followNodeTests() {
  const { createHook, executionAsyncResource } = globalThis.process.getBuiltinModule('node:async_hooks');
  let running;
  const look = () => {
    const resource = executionAsyncResource();
    if (resource.constructor?.name === 'Test' && resource.parent) running = resource;
  };
  createHook({ before: look }).enable();
  const listTitles = (test) => (test?.parent ? [...listTitles(test.parent), test.name] : []);
  return () => {
    look();
    return { file: globalThis.process.argv[1], titles: running?.endTime ? '' : listTitles(running).join(' ') };
  };
}

function findRunningTest() {
  const state = globalThis[Symbol.for('$$jest-matchers-object')]?.state;
  const inVitest = globalThis[Symbol.for('expect-global')]?.getState?.();
  const { testPath, currentTestName } = inVitest ?? state ?? {};
  return testPath ? { file: testPath, titles: currentTestName } : globalThis[RUNNING_TEST]?.();
}

function tellTest(id) {
  const { file = '', titles = '' } = findRunningTest() ?? {};
  const last = lastTests.get(id);
  if (last?.file === file && last.titles === titles) return;
  lastTests.set(id, { file, titles });
  tell(id, 'during', file, titles.replace(/\s/g, ' '));
}

function tell(...fields) {
  writeSync(events, `${fields.join('\t')}\n`);
}

function count(counts, id) {
  counts.set(id, (counts.get(id) || 0) + 1);
  return counts.get(id);
}

function listFrames() {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 60;
  const frames = String(new Error().stack).split('\n');
  Error.stackTraceLimit = stackTraceLimit;
  return frames.filter((frame) => !/node_modules|node:/.test(frame));
}

function describe(value) {
  if (value === null || value === undefined) return ['nothing', value === null ? 'null' : 'undefined'];
  if (['number', 'bigint'].includes(typeof value)) return ['number', typeof value];
  if (['string', 'boolean'].includes(typeof value)) return [typeof value, typeof value];
  if (Array.isArray(value)) return ['collection', 'array'];
  if (isMap(value) || isSet(value)) return ['collection', isMap(value) ? 'map' : 'set'];
  if (typeof value === 'function') return ['other', 'function'];
  // An empty object is no element, and would fail any render.
  return ['other', Object.getOwnPropertyDescriptor(value, '$$typeof') ? 'element' : 'object'];
}

const SUBSTITUTES = {
  number: () => [0, 113],
  bigint: () => [BigInt(0), BigInt(113)],
  string: () => ['sentinel', 'sentinel'],
  boolean: () => [false, true],
  array: () => [[], [113]],
  map: () => [new Map(), new Map([['sentinel', 113]])],
  set: () => [new Set(), new Set([113])],
  function: () => [() => {}, () => 113],
  element: () => [null, 'sentinel'],
  object: () => [{}, { sentinel: 113 }],
  null: () => [null, 113],
  undefined: () => [undefined, 113],
};

module.exports = {
  load: (id) => tell(id, 'loaded'),

  enter(id) {
    const call = count(calls, id);
    const isKnockedOut = knockOuts.has(String(id));
    if (isKnockedOut && call === 1) tell(id, 'knocked');
    if (!isKnockedOut && (call <= TRACED_CALLS || (call & (call - 1)) === 0)) tell(id, 'entered', ...listFrames());
    if (!isKnockedOut) tellTest(id);
    return isKnockedOut;
  },

  mark(id) {
    const hit = count(calls, id);
    if (hit < MARKED_HITS) tellTest(id);
    else if (hit === MARKED_HITS) tell(id, 'during', '', '');
  },

  note(id, value) {
    if (count(results, id) > OBSERVED_RESULTS) return value;
    const tellPromised = (settled) => tell(id, 'result', `${describe(settled).join('\t')} promised`);
    if (isPromise(value)) value.then(tellPromised, () => tellPromised());
    else tell(id, 'result', ...describe(value));
    return value;
  },

  substitute(id) {
    const { isDifferent, detail } = knockOuts.get(String(id));
    const [type, promised] = (detail || 'undefined').split(' ');
    const value = SUBSTITUTES[type]()[Number(isDifferent)];
    return promised ? Promise.resolve(value) : value;
  },
};
