// Projects and scripted reviewers for the tests of `sentinel review`.
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { startOllamaStandIn } from './model-servers.js';
import { createProject, projectAt } from './project.js';

export const PENDING = 'backlog/data/pending';
export const LEDGER = '.backlog-ops/sentinel-patterns.json';
export const RULES = '.claude/code-rules.md';

/** What a review writes stays out of the test's commits, so that each commit holds only what the test put in. */
export function reviewedProject(files = { 'README.md': 'A shop.\n' }, config) {
  const project = createProject({ config });
  project.write({ '.git/info/exclude': '/backlog/\n/.backlog-ops/\n/.claude/\n' });
  project.commit(files);
  return withReviews(project);
}

export function reviewedClone(root) {
  return withReviews(projectAt(root));
}

function withReviews(project) {
  return {
    ...project,
    review: (args = [], { code = 0, ...options } = {}) => project.expect(code, ['review', ...args], options),
    tickets: () => (project.has(PENDING) ? readdirSync(path.join(project.root, PENDING)).sort() : []),
    patterns: () => JSON.parse(project.read(LEDGER)).patterns,
  };
}

/** Made at run time, so that no scanner takes this repository for one that leaks. */
export function secret(seed) {
  return createHash('sha256').update(String(seed)).digest('base64').replace(/\W/g, '').slice(0, 24);
}

export function places({ findings }, rule) {
  return findings
    .filter((finding) => rule === undefined || finding.rule === rule)
    .map(({ file, line }) => `${file}:${line}`)
    .sort();
}

const ROLES = {
  security: /You are the security reviewer/,
  quality: /You are the quality reviewer/,
  second: /You take a second look/,
  rule: /You write one ast-grep rule/,
};
const QUIET = { security: { findings: [] }, quality: { findings: [] }, second: { verdict: 'confirmed' } };

export function roleOf({ prompt }) {
  return Object.keys(ROLES).find((role) => ROLES[role].test(prompt));
}

/** A script for any stand-in. A role's answer is a JSON value, a failing step, or a function of the prompt. */
export function byRole(answers) {
  return (request) => {
    const given = answers[roleOf(request)] ?? QUIET[roleOf(request)] ?? { rule: null };
    const answer = typeof given === 'function' ? given(request.prompt) : given;
    return answer.error || typeof answer === 'string' ? answer : JSON.stringify(answer);
  };
}

export async function scriptedReviewers(answers, options) {
  const server = await startOllamaStandIn(byRole(answers), options);
  return {
    ...server,
    env: { OLLAMA_HOST: server.url },
    roles: () => server.requests.map(roleOf).sort((a, b) => a.localeCompare(b)),
  };
}

/** Claims each added line of the diff that `code` matches. `fields` may be a function of that line. */
export function claimsOn(code, fields = {}) {
  return (prompt) => {
    const findings = [];
    let file;
    let next = 0;
    for (const row of prompt.split('<diff>').at(-1).split('\n')) {
      file = /^File: (.*)/.exec(row)?.[1] ?? file;
      const [, sign, number, text] = /^([ +-])(?: (\d+) \| |\|)(.*)/.exec(row) ?? [];
      if (!sign) continue;
      const line = Number(number ?? next);
      next = sign === '-' ? line : line + 1;
      if (sign !== '+' || !code.test(text)) continue;
      findings.push({
        file,
        line,
        current_code: text,
        severity: 'high',
        category: 'bug',
        description: 'The write is not awaited, so its failure is lost',
        suggested_fix: `await ${text.trim()}`,
        pattern: 'Missing await on a database write',
        ...(typeof fields === 'function' ? fields(text) : fields),
      });
    }
    return { findings };
  };
}
