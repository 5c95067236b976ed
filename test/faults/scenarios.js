// The work that is disturbed. Fixers, agents and models answer by what they are asked, so a repeat gets the same answer.
import { startOllamaStandIn } from '../support/model-servers.js';
import { broken, part, partsProject, reshaped } from '../support/parts.js';
import { BROKEN, cart, createShop, replyWith, RESHAPED, START } from '../support/shop.js';

const write = (file, text) => `mkdir -p src; printf %s '${text}' > ${file}`;
/** Long enough for a kill to find a command half done. */
const MIDWAY = 'sleep 0.2';

/** Staged, unstaged, stashed, untracked and ignored work that no run has any business with. */
function addBystanders(project) {
  project.write({ '.gitignore': '*.private\n', 'notes/kept.txt': 'one\r\n', 'notes/staged.txt': 'one\n' });
  project.git('add', '.gitignore', 'notes');
  project.git('commit', '--quiet', '--message', 'Notes');
  project.write({ 'notes/kept.txt': 'stashed\r\n' });
  project.git('stash', '--quiet');
  project.write({ 'notes/staged.txt': 'staged\n' });
  project.git('add', 'notes/staged.txt');
  project.write({
    'notes/staged.txt': 'staged, then edited\n',
    'notes/kept.txt': '\uFEFFone\r\ntwo\r\n',
    'notes/new.txt': 'untracked\n',
    'notes/diary.private': 'ignored\n',
  });
  return project;
}

/** A model's first repair is rolled back. Its second, in two files, changes a signature and is cascaded. */
async function run() {
  const wrong = cart({ start: '2' });
  const right = replyWith(RESHAPED) + replyWith(part('tax'), 'src/tax.js');
  const model = await startOllamaStandIn(({ prompt }) => (/price, 2\)/.test(prompt) ? right : replyWith(wrong)));
  const project = addBystanders(createShop(BROKEN, { tier2: { enabled: false } }));
  return { project, model, id: 'TASK-003', command: START, exitCode: 2 };
}

/** A command's first repair is rolled back. Its second pauses the wave, which is approved, cascaded and committed. */
function wave() {
  const fixer = `if [ "$SENTINEL_ATTEMPT" = 1 ]
then ${write('src/one.js', broken('one'))}; ${MIDWAY}; ${write('src/stray.js', part('stray'))}
else ${write('src/two.js', part('two'))}; ${MIDWAY}; ${write('src/shared.js', reshaped('stepUp'))}
fi`;
  const project = partsProject({
    tasks: `## Phase 1

- [x] T1 Add src/one.js
- [x] T2 Add src/two.js

## Phase 2

- [ ] T3 Extend src/shared.js
- [ ] T4 Document \`stepUp\` in notes/kept.txt, notes/staged.txt and notes/new.txt
`,
    config: { tier1: { provider: 'command', command: 'sh fixer.sh', max_iterations: 2 }, mode: 'human-gated' },
    committed: { 'fixer.sh': fixer, 'src/shared.js': part('stepUp') },
    uncommitted: { 'src/one.js': part('one'), 'src/two.js': broken('two') },
  });
  const command = ['start', '--wave', '1', '--checkpoint', '--wait'];
  return { project: addBystanders(project), id: 'WAVE-1', command, exitCode: 2, pauses: true };
}

/** Two agents work at once, one of them is sent back, and a third builds on both. All three are promoted. */
function promotion() {
  const agent = `case "$SENTINEL_TASK_ID $SENTINEL_ATTEMPT" in
'T1 1') ${write('src/one.js', part('one'))}; ${MIDWAY}; ${write('src/shared.js', part('stepUp', 'value + 2'))} ;;
'T2 1') ${write('src/two.js', broken('two'))} ;;
'T2 2') ${write('src/two.js', part('two'))} ;;
'T3 1') test -f src/one.js && test -f src/two.js && ${write('src/three.js', part('three'))} ;;
esac`;
  const project = partsProject({
    tasks: '- [ ] T1 Add src/one.js\n- [ ] T2 Add src/two.js\n- [ ] T3 Add src/three.js (depends on T1, T2)\n',
    config: { agents: { default: { command: 'sh agent.sh' } } },
    committed: { 'agent.sh': agent, 'src/shared.js': part('stepUp') },
  });
  return {
    project: addBystanders(project),
    id: 'RUN-ALL',
    command: ['run', '--all', '--concurrency', '2'],
    exitCode: 0,
  };
}

/** Three commits, in which the prescan and a reviewer find enough for tickets, patterns and a rule. */
async function review() {
  const model = await startOllamaStandIn(({ prompt }) => {
    if (prompt.includes('second look')) return '{"verdict": "confirmed"}';
    const code = prompt.includes('security reviewer') && /eval\(\w+\)/.exec(prompt.split('<diff>').at(-1))?.[0];
    const finding = { current_code: `return ${code};`, severity: 'high', description: `${code} runs any text.` };
    return JSON.stringify({ findings: code ? [{ ...finding, category: 'security', pattern: 'eval of input' }] : [] });
  });
  const project = addBystanders(partsProject({ config: { tier1: {} }, committed: { 'src/base.js': part('base') } }));
  for (const name of ['one', 'two', 'three']) {
    const source = `export function ${name}(${name}Text) {\n  // FIXME: limit ${name}\n  return eval(${name}Text);\n}\n`;
    project.write({ [`src/${name}.js`]: source });
    project.git('add', 'src');
    project.git('commit', '--quiet', '--message', `Add ${name}`, 'src');
  }
  return { project, model, id: 'REVIEW', command: ['review', 'HEAD~3..HEAD'], exitCode: 0 };
}

export const SCENARIOS = { run, wave, promotion, review };
