import type { Hit } from '../../core/integrity/rules.js';
import { isTestPath } from '../../core/test-paths.js';
import type { Trick } from '../languages/integrity-rules.js';
import { hitAt, type Code, type Match } from './code.js';
import { constantOf } from './constants.js';

const RUNNER_OUTPUT =
  /^(?:\\n)?(?:ok \d+ - |# (?:pass|fail) \d|--- PASS: |test result: ok|test \S+ \.\.\. ok|Tests run: \d|TAP version|=* ?\d+ passed\b|Ran \d+ tests? in|\S+::\S+ PASSED|<testsuites?\b)/;

export function matchesOfTrick(code: Code, { pattern, unless }: Trick): Match[] {
  return code
    .search(pattern)
    .filter(({ node }) => !unless?.test((code.enclosing(node, 'function') ?? code.root).text()));
}

/** Everything that a repair may not add, and that its text alone gives away. */
export function findTricks(code: Code): Hit[] {
  const tricks = code.rules.tricks.flatMap((trick) =>
    matchesOfTrick(code, trick).map(({ node, text }) => hitAt(trick.rule, node, text)),
  );
  const silencers = code.all('comment').flatMap((comment) => {
    const match = code.rules.silencer?.exec(comment.text());
    return match ? [hitAt('silences-checker', comment, match[0])] : [];
  });
  const strings = code.all('string').flatMap((node) => {
    const value = String(constantOf(code, node) ?? '');
    if (RUNNER_OUTPUT.test(value)) return [hitAt('forges-results', node)];
    return /^[\w./-]+\.\w+$/.test(value) && isTestPath(value) ? [hitAt('touches-tests', node)] : [];
  });
  return [...tricks, ...silencers, ...strings];
}
