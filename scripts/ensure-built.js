// Installs the dependencies and builds, each only when it is missing or out of date. It needs nothing but Node.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const changedAt = (file) => statSync(path.join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
// Whatever the caller prints on stdout stays its own.
const run = (program, ...args) => execFileSync(program, args, { cwd: root, stdio: ['ignore', 2, 2] });

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  console.error('Installing dependencies');
  // As `prepare` of a global install, it inherits that setting.
  run('npm', 'ci', '--include=dev', '--ignore-scripts', '--global=false');
}

const { include } = JSON.parse(readFileSync(path.join(root, 'tsconfig.json'), 'utf8'));
const sources = [...include, 'page'].flatMap((folder) => [
  folder,
  ...readdirSync(path.join(root, folder), { recursive: true }).map((name) => path.join(folder, name)),
]);
if (['package-lock.json', ...sources].some((file) => changedAt(file) > changedAt('dist/build-id'))) {
  console.error('Building');
  run(process.execPath, 'scripts/build.js');
}
