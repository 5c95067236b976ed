import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { glob } from 'tinyglobby';
import { ecosystems } from '../ecosystems/index.js';
import { parseSource } from '../ecosystems/parse.js';
import { INSTALLED } from '../scripts/build-program.js';
import { findObjection } from '../scripts/lint-imports.js';

const ROOT = path.resolve(import.meta.dirname, '..');
const read = (file) => readFileSync(path.join(ROOT, file), 'utf8');

describe("the linter's rule on imports", () => {
  for (const [from, to, objection] of [
    ['features/scan/a.ts', 'features/plan/index.js'],
    ['features/scan/a/b.ts', 'features/scan/c/d.js'],
    ['ecosystems/index.ts', 'ecosystems/go/index.js'],
    ['workflows/a.ts', 'features/runs/contract.js'],
    ['platform/git/a.ts', 'ecosystems/index.js', /may not import ecosystems/],
    ['features/plan/a.ts', 'features/scan/index.js', /only those before it/],
    ['features/scan/a.ts', 'features/plan/tasks/task.js', /through its index/],
    ['features/scan/a.ts', 'ecosystems/go/index.js', /names an ecosystem/],
    ['ecosystems/rust/a.ts', 'ecosystems/go/detect.js', /names an ecosystem/],
    ['workflows/a.ts', 'features/runs/index.js', /through its contract/],
    ['workflows/a.ts', 'activities/index.js', /as types only/],
  ]) {
    it(`${objection ? 'forbids' : 'allows'} ${to} in ${from}`, () => {
      assert.match(findObjection(from, to, false) ?? '', objection ?? /^$/);
    });
  }
});

describe('the package', () => {
  it('installs what the build leaves out, and besides that only zod, which its type declarations name', () => {
    const { dependencies } = JSON.parse(read('package.json'));
    assert.deepEqual(
      Object.keys(dependencies).filter((name) => !INSTALLED.test(name)),
      ['zod'],
    );
  });
});

describe("source outside an ecosystem's folder", () => {
  const TOOLS =
    `npm npx pnpm yarn bunx jest vitest mocha tsc tsconfig eslint biome pytest unittest conftest python3? venv
    __init__ ruff mypy django cargo rustc clippy golangci gradlew? maven mvnw? rspec minitest rubocop`.split(/\s+/);
  /** Each of these names one for a reason other than handling a project in that language. */
  const ALLOWED = {
    'ecosystems/common/syntax/comments.ts': 'finds comments in the languages that have no grammar',
    'features/agents/set-up/program.ts': 'finds the installed sentinel, which is a Node package',
    'features/plan/tasks/file-names.ts': 'tells file names from prose, by the extensions of all languages',
    'features/plan/tasks/parse-tasks.ts': 'shows an example of a task',
    'platform/secrets/agent-keys.ts': 'skips the launchers of coding agents',
    'platform/secrets/files.ts': 'tells source about secrets from files of secrets, in any language',
    'platform/secrets/formats.ts': "knows a registry's tokens",
    'platform/secrets/values.ts': 'tells file names and versions from passwords',
    'platform/temporal/build.ts': 'says how to build sentinel itself',
    'starter/version.ts': "reads sentinel's own manifest",
  };

  /** An import, or a part of sentinel's own build. */
  const OWN_SCRIPT = /\w\\?\.js\b/g;
  const names = ecosystems.flatMap(({ files }) => [...files.manifests, ...(files.installedFolders ?? [])]);
  const extensions = ecosystems.flatMap(({ language }) => Object.keys(language.grammars).map((each) => each.slice(1)));
  const extension = `(?:${extensions.join('|')}|\\[jt\\]s)(?!\\w)`;
  const KNOWLEDGE = new RegExp(
    [
      `(?<![\\w\\\\])(?:${[...TOOLS, ...names.map((name) => name.replaceAll('.', '\\\\?\\.'))].join('|')})\\b`,
      `\\.${extension}`,
      // One of several, in a regular expression.
      `\\.\\(\\?:(?:[^()]*[|?])?${extension}`,
    ].join('|'),
    'g',
  );

  /** Comments may give examples, so only strings and regular expressions count. */
  async function findKnowledge(text) {
    const { root } = await parseSource('file.ts', text);
    const literals = root.findAll({ rule: { any: [{ kind: 'string_fragment' }, { kind: 'regex_pattern' }] } });
    return literals.flatMap((node) => node.text().replace(OWN_SCRIPT, '').match(KNOWLEDGE) ?? []);
  }

  it('is searched for tools, manifests and extensions', async () => {
    const text = String.raw`import './a.js'; /* pytest */ f('cargo test', /go\.mod/, 'a.py', /\.(?:c|rs)$/, 'go on');`;
    assert.deepEqual(await findKnowledge(text), ['cargo', String.raw`go\.mod`, '.py', '.(?:c|rs']);
  });

  it('knows no language and none of its tools', async () => {
    const folders = JSON.parse(read('tsconfig.json')).include;
    const ignore = ['ecosystems/index.ts', ...ecosystems.map(({ name }) => `ecosystems/${name}`)];
    const found = {};
    for (const file of await glob(`{${folders}}/**/*.ts`, { cwd: ROOT, ignore })) {
      const words = await findKnowledge(read(file));
      if (words.length > 0) found[file] = [...new Set(words)].join(' ');
    }
    const unexcused = Object.entries(found).filter(([file]) => !(file in ALLOWED));
    assert.deepEqual(Object.fromEntries(unexcused), {}, 'Move this into the ecosystem.');
    const needless = Object.keys(ALLOWED).filter((file) => !(file in found));
    assert.deepEqual(needless, [], 'These need no excuse.');
  });
});
