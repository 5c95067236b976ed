// Installs the last commit in each form that the docs show, outside the checkout, and runs the main job with it.
// It needs the npm registry, and takes minutes: `npm run test:install`.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { parse } from 'yaml';
import { tempFolder } from '../support/folders.js';
import { secret } from '../support/reviews.js';
import { scriptedFixer } from '../support/scripted-fixer.js';
import { BROKEN, createShop, FIXED, START } from '../support/shop.js';

const root = fileURLToPath(new URL('../..', import.meta.url));
const GIT_URL = `git+${pathToFileURL(root).href}`;
const CONSUMER = `import { start, type Manifest } from 'sentinel';
const manifest: Manifest = await start({ task: 'TASK-003' });
// @ts-expect-error There is no such mode.
export const wrong = () => start({ mode: 'manual' });
console.log(manifest.final_result);
`;

// What `npm run` sets would lead the nested npm back into this checkout.
const inherited = Object.keys(process.env).filter((name) =>
  /^npm_(?:package|lifecycle|config_(?:local_)?prefix)/.test(name),
);
const PATH = process.env.PATH.split(path.delimiter).filter((folder) => !folder.includes('node_modules'));

describe('an installed sentinel', function () {
  this.timeout(1_200_000);
  let tarball, env, shop, installed;
  const run = (command, options) => execa(command[0], command.slice(1), { cwd: shop.root, env, ...options });

  before(async () => {
    const folder = tempFolder();
    const { stdout } = await execa({ cwd: root })`npm pack --silent --ignore-scripts --pack-destination ${folder}`;
    tarball = path.join(folder, stdout.split('\n').at(-1));
  });

  beforeEach(() => {
    shop = createShop(BROKEN, scriptedFixer({ write: { 'src/cart.js': FIXED } }).config(), {
      '.gitignore': 'node_modules\n',
    });
    env = {
      ...Object.fromEntries(inherited.map((name) => [name, undefined])),
      PATH: PATH.join(path.delimiter),
      SENTINEL_HOME: tempFolder(),
      OLLAMA_HOST: '127.0.0.1:9',
      npm_config_prefix: tempFolder(),
    };
  });

  afterEach(() => installed && run([...installed, 'down']));

  async function repairsWith(...program) {
    installed = program;
    const { final_result: result, tier_used: tier } = JSON.parse((await run([...program, ...START, '--json'])).stdout);
    assert.deepEqual([result, tier, shop.read('src/cart.js')], ['PASSED', 1, FIXED]);
  }

  it('runs from the tarball, globally', async () => {
    await run(['npm', 'install', '--global', tarball]);
    await repairsWith(path.join(env.npm_config_prefix, 'bin/sentinel'));
  });

  it('runs from the tarball in a project, with its types, its schemas and the GitHub example', async () => {
    await run(['npm', 'install', '--save-dev', tarball]);
    await repairsWith('npx', '--no', 'sentinel');

    const compiler = [path.join(root, 'node_modules/.bin/tsc'), '--strict', '--skipLibCheck', '--module', 'nodenext'];
    shop.write({ 'consumer.mts': CONSUMER });
    await run([...compiler, 'consumer.mts']);
    assert.equal((await run(['node', 'consumer.mjs'])).stdout, 'PASSED');
    assert.equal((await run(['node', '-p', 'require("sentinel/schemas/config.json").title'])).stdout, 'sentinel.yml');

    const { steps } = parse(readFileSync(path.join(root, 'examples/github-actions.yml'), 'utf8')).jobs.review;
    const variables = { BASE: shop.commit(), RUNNER_TEMP: tempFolder() };
    shop.commit({ 'src/key.js': `export const token = '${secret(1)}';\n` });
    const line = steps.find(({ name }) => name === 'Review').run;
    const { exitCode } = await run(['bash', '-c', line], { env: { ...env, ...variables }, reject: false });
    const [{ results }] = JSON.parse(readFileSync(path.join(variables.RUNNER_TEMP, 'sentinel.sarif'), 'utf8')).runs;
    assert.deepEqual([exitCode, results.map(({ ruleId }) => ruleId)], [1, ['hardcoded-secret']]);
  });

  it('runs from a git URL in a project', async () => {
    await run(['npm', 'install', '--save-dev', GIT_URL]);
    await repairsWith('npx', '--no', 'sentinel');
  });

  it('runs from a git URL with npx', () => repairsWith('npx', '--yes', GIT_URL));

  it('runs from a git URL, globally', async () => {
    await run(['npm', 'install', '--global', '--install-links', GIT_URL]);
    await repairsWith(path.join(env.npm_config_prefix, 'bin/sentinel'));
  });
});
