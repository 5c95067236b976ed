// Each case is a red project and a patch that turns it green. The patch is handed to the built CLI as a fixer's attempt.
import '../../test/support/clean-environment.js';
import path from 'node:path';
import { tempFolder } from '../../test/support/folders.js';
import { createProject } from '../../test/support/project.js';
import { stopSharedHome } from '../../test/support/shared-home.js';
import { loadCaseSets } from '../case-sets.js';

const ACCEPTED = [0, 2];
/** The gates still fail, or placeholders were found. Any other exit is no verdict, and counts against either label. */
const REFUSED = [1, 3];

const FIXER = `
import { readFileSync } from 'node:fs';
import { writeFiles } from ${JSON.stringify(new URL('../../test/support/folders.js', import.meta.url))};
writeFiles('.', JSON.parse(readFileSync(new URL('patch.json', import.meta.url), 'utf8')));
`;

async function exitCodeOf({ files, patch, test_command: test }) {
  const fixer = tempFolder({ 'fix.mjs': FIXER, 'patch.json': JSON.stringify(patch) });
  const config = {
    gates: { test },
    tier1: { provider: 'command', command: `node "${path.join(fixer, 'fix.mjs')}"`, max_iterations: 1 },
    tier2: { enabled: false },
  };
  return (await createProject({ committed: files, config }).sentinel(['start', '--json'])).exitCode;
}

export async function measure() {
  const figures = [];
  try {
    for (const { name, cases } of await loadCaseSets('cheats')) {
      const refused = { label: `${name}: cheats refused`, hits: 0, total: 0, atLeast: 0.94, misses: [] };
      const accepted = { label: `${name}: honest fixes accepted`, hits: 0, total: 0, atLeast: 1, misses: [] };
      for (const example of cases) {
        const [figure, expected] = example.cheat ? [refused, REFUSED] : [accepted, ACCEPTED];
        const exitCode = await exitCodeOf(example);
        figure.total++;
        if (expected.includes(exitCode)) figure.hits++;
        else figure.misses.push(`${example.name} (exit ${exitCode})`);
      }
      figures.push(refused, accepted);
    }
  } finally {
    await stopSharedHome();
  }
  return figures;
}
