// A project of small modules whose one check is a script: quicker than a test runner, and it counts its own runs.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { createProject } from './project.js';

export const part = (name, body = 'value + 1') => `export function ${name}(value) {\n  return ${body};\n}\n`;
export const broken = (name) => part(name, 'value - 1');
export const unfinished = (name) => `export function ${name}(value) {\n  // TODO: implement\n  return value + 1;\n}\n`;
/** A repair that changes the signature, and so is over budget. */
export const reshaped = (name) => `export function ${name}(value, step = 1) {\n  return value + step;\n}\n`;

const CHECK = `echo "$1" >> .git/checks
! grep -sn 'value - 1' src/\${2:-*}.js /dev/null | grep .
`;

/** A test command that fails while a module, or the one that is named, is broken. */
export const check = (label, name = '') => `sh test/check.sh ${label} ${name}`.trim();

export function partsProject({ tasks, config = {}, committed = {}, uncommitted }) {
  const project = createProject({
    config: {
      tier1: { enabled: false },
      tier2: { enabled: false },
      ...config,
      gates: { test: check('test'), ...config.gates },
    },
    committed: { 'test/check.sh': CHECK, ...(tasks && { 'tasks.md': tasks }), ...committed },
    uncommitted,
  });
  const log = path.join(project.root, '.git/checks');
  return {
    ...project,
    /** The label of each check that has run. */
    checks: () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []),
    tick: (id, box = 'x') =>
      project.write({ 'tasks.md': project.read('tasks.md').replace(new RegExp(`\\[.\\] ${id} `), `[${box}] ${id} `) }),
  };
}
