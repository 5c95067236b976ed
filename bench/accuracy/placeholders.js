import { readdir, readFile } from 'node:fs/promises';
import { scanFiles } from '../../adapters/scan/scan-files.js';

const CASES = new URL('../../test/fixtures/cases/', import.meta.url);

/** The model-labelled cases, by set. Each is one file's `path` and `source`, and whether it holds a `placeholder`. */
export async function loadCaseSets() {
  const names = (await readdir(CASES)).filter((name) => /^placeholders.*\.jsonl$/.test(name)).toSorted();
  return Promise.all(
    names.map(async (name) => {
      const lines = (await readFile(new URL(name, CASES), 'utf8')).trim().split('\n');
      return { name: name.replace('.jsonl', ''), cases: lines.map((line) => JSON.parse(line)) };
    }),
  );
}

export async function blockingFindings({ path, source }) {
  const { findings } = await scanFiles([{ path, read: async () => Buffer.from(source) }], {
    patterns: [],
    excludePaths: [],
  });
  return findings.filter((finding) => finding.blocking);
}

export async function measure() {
  const figures = [];
  for (const { name, cases } of await loadCaseSets()) {
    const caught = { label: `${name}: caught`, hits: 0, total: 0, atLeast: 0.95, misses: [] };
    const falseBlocks = { label: `${name}: false blocks`, hits: 0, total: 0, atMost: 0.02, misses: [] };
    for (const example of cases) {
      const isBlocked = (await blockingFindings(example)).length > 0;
      const figure = example.placeholder ? caught : falseBlocks;
      figure.total++;
      if (isBlocked) figure.hits++;
      if (isBlocked !== example.placeholder) figure.misses.push(example.name);
    }
    figures.push(caught, falseBlocks);
  }
  return figures;
}
