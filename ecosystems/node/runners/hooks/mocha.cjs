// Listens to mocha's runner, found by its first listener, so the user's reporter and options stay as they are.
const { prototype } = require('node:events');
const path = require('node:path');
const { dropWatchFlags } = require('./run-once.cjs');
const session = require('./session.cjs');

exports.install = () => {
  session.start('mocha');
  dropWatchFlags();
  process.argv.splice(
    2,
    0,
    '--watch=false',
    ...session.foreignFolders.map((folder) => `--ignore=${path.relative('.', folder)}/**`),
  );
  const { once } = prototype;
  prototype.once = function (name, listener) {
    if (name === 'start' && typeof this.runSuite === 'function') {
      prototype.once = once;
      listen(this);
    }
    return once.call(this, name, listener);
  };
};

function listen(runner) {
  session.claim();
  for (const kind of ['suites', 'tests']) {
    runner.suite[kind] = runner.suite[kind].filter(({ file }) => !session.isLeftOut(file));
  }
  const record = (test, status, detail) => {
    session.write({ type: 'test', file: test.file, titles: test.titlePath(), status, detail });
  };
  // For the probes. What runs in a hook may serve several tests.
  globalThis[Symbol.for('sentinel.runningTest')] = () => {
    const running = runner.currentRunnable;
    return running?.type === 'test' ? { file: running.file, titles: running.titlePath().join(' ') } : undefined;
  };
  runner.on('pass', (test) => record(test, 'passed'));
  runner.on('pending', (test) => record(test, 'skipped'));
  runner.on('fail', (test, error) => {
    if (test.type === 'test') record(test, 'failed', session.describe(error));
    else session.write({ type: 'error', file: test.file, detail: test.title + '\n' + session.describe(error) });
  });
  runner.on('end', () => session.write({ type: 'end' }));
}
