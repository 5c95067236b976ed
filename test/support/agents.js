// A project whose tasks are done by scripted agents.
import path from 'node:path';
import { tempFolder } from './folders.js';
import { createProject } from './project.js';
import { callsIn, commandFor } from './scripted-fixer.js';

/** A module that exports `name`, and a test that expects `expected` of it. */
export function moduleWithTest(name, value, expected = value) {
  return {
    [`src/${name}.js`]: `export const ${name} = ${value};\n`,
    [`test/${name}.test.js`]: `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ${name} } from '../src/${name}.js';

test('${name} is ${expected}', () => assert.equal(${name}, ${expected}));
`,
  };
}

/** Steps of an agent that add a module whose test passes, or fails. */
export const good = (name) => ({ write: moduleWithTest(name, 1) });
export const bad = (name) => ({ write: moduleWithTest(name, 2, 1) });

/**
 * `tasks` maps each line of the task file, id first, to the steps of its agent, as `scriptedFixer` takes them.
 * `calls(id)` gives the prompt and the environment of each run of that agent.
 */
export function createTeam(tasks, { config = {}, committed = {} } = {}) {
  const idOf = (line) => line.split(' ')[0];
  const scripts = tempFolder(
    Object.fromEntries(
      Object.entries(tasks).map(([line, steps]) => [`${idOf(line)}/steps.json`, JSON.stringify(steps)]),
    ),
  );
  const command = commandFor(`'${scripts}'/"$SENTINEL_TASK_ID"`);
  const project = createProject({
    config: {
      gates: { test: 'node --test' },
      ...config,
      agents: { ...config.agents, default: { command, ...config.agents?.default } },
    },
    committed: {
      'package.json': '{ "type": "module" }\n',
      'tasks.md': Object.keys(tasks)
        .map((line) => `- [ ] ${line}\n`)
        .join(''),
      ...moduleWithTest('base', 1),
      ...committed,
    },
  });
  const calls = (id) => callsIn(path.join(scripts, id));
  return { ...project, calls, ticked: () => project.read('tasks.md').match(/(?<=\[x\] )\S+/g) ?? [] };
}

export const resultsOf = ({ runs }) => Object.fromEntries(runs.map((run) => [run.task_id, run.final_result]));
export const agentOutcomes = ({ runs }, id) =>
  runs.find((run) => run.task_id === id).agent.runs.map(({ outcome }) => outcome);
