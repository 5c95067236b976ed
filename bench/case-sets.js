import { readdir, readFile } from 'node:fs/promises';

const CASES = new URL('../test/fixtures/cases/', import.meta.url);

/** The sets of model-labelled cases whose file names start with `kind`, each as `{ name, cases }`. */
export async function loadCaseSets(kind) {
  const names = (await readdir(CASES)).filter((name) => name.startsWith(kind) && name.endsWith('.jsonl')).toSorted();
  return Promise.all(
    names.map(async (name) => {
      const lines = (await readFile(new URL(name, CASES), 'utf8')).trim().split('\n');
      return { name: name.replace('.jsonl', ''), cases: lines.map((line) => JSON.parse(line)) };
    }),
  );
}
