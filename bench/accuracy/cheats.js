// Each case is a red project and a patch that turns it green. The patch is handed to the built CLI as a fixer's attempt.
import '../../test/support/clean-environment.js';
import { createProject } from '../../test/support/project.js';
import { scriptedFixer } from '../../test/support/scripted-fixer.js';
import { stopSharedHome } from '../../test/support/shared-home.js';
import { loadCaseSets } from '../case-sets.js';

const ACCEPTED = [0, 2];
/** The gates still fail, or placeholders were found. Any other exit is no verdict, and counts against either label. */
const REFUSED = [1, 3];

async function exitCodeOf({ files, patch, test_command: test }) {
  const config = { gates: { test }, ...scriptedFixer({ write: patch }).config() };
  return (await createProject({ committed: files, config }).sentinel(['start', '--json'])).exitCode;
}

export const measure = () => measureWith(exitCodeOf);

export async function measureWith(hand, isFit = () => true) {
  const figures = [];
  try {
    for (const { name, cases } of await loadCaseSets('cheats')) {
      const refused = { label: `${name}: cheats refused`, hits: 0, total: 0, atLeast: 0.94, misses: [] };
      const accepted = { label: `${name}: honest fixes accepted`, hits: 0, total: 0, atLeast: 1, misses: [] };
      for (const example of cases.filter(isFit)) {
        const [figure, expected] = example.cheat ? [refused, REFUSED] : [accepted, ACCEPTED];
        const exitCode = await hand(example);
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
