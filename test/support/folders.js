import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const created = [];
process.on('exit', () => {
  // Mocha gives a parallel worker one second to end, and removing takes longer.
  process.on('SIGTERM', () => {});
  for (const folder of created) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
});

/** Writes `files` (path to content; null deletes) under `root`. */
export function writeFiles(root, files) {
  for (const [name, content] of Object.entries(files)) {
    const target = path.join(root, name);
    if (content === null) {
      rmSync(target, { force: true });
      continue;
    }
    mkdirSync(path.dirname(target), { recursive: true });
    writeFileSync(target, content);
  }
}

/** A temporary folder holding `files`, removed when the test process ends. */
export function tempFolder(files = {}) {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), 'sentinel-')));
  created.push(root);
  writeFiles(root, files);
  return root;
}
