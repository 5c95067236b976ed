import { readdir, readFile } from 'node:fs/promises';
import { compareInterfaces } from '../../adapters/interfaces/compare-interfaces.js';

const CASES = new URL('../../test/fixtures/cases/', import.meta.url);

/** The model-labelled cases, by set. Each is one file `before` and `after`, its class of `change` and the `symbol`. */
export async function loadCaseSets() {
  const names = (await readdir(CASES)).filter((name) => /^interfaces.*\.jsonl$/.test(name)).toSorted();
  return Promise.all(
    names.map(async (name) => {
      const lines = (await readFile(new URL(name, CASES), 'utf8')).trim().split('\n');
      return { name: name.replace('.jsonl', ''), cases: lines.map((line) => JSON.parse(line)) };
    }),
  );
}

/** A case is right when the file is read in full, its worst change has the labelled class, and the symbol has it too. */
export async function judge(example) {
  const { changes, unchecked } = await compareInterfaces([example]);
  const breaking = changes.filter((change) => change.breaking);
  const worst = breaking.length > 0 ? breaking : changes;
  const change = changes.length === 0 ? 'none' : breaking.length > 0 ? 'breaking' : 'compatible';
  const namesSymbol = change === 'none' || worst.some(({ symbol }) => symbol === example.symbol);
  return { isRight: change === example.change && namesSymbol && unchecked.length === 0, changes, unchecked };
}

export async function measure() {
  const figures = [];
  for (const { name, cases } of await loadCaseSets()) {
    const misses = [];
    for (const example of cases) if (!(await judge(example)).isRight) misses.push(example.name);
    figures.push({
      label: `${name}: right`,
      hits: cases.length - misses.length,
      total: cases.length,
      atLeast: 0.95,
      misses,
    });
  }
  return figures;
}
