// In the hook, a person confirms each change to the rules.
import { openSync } from 'node:fs';
import { createInterface } from 'node:readline/promises';
import { ReadStream } from 'node:tty';
import {
  applyPromotions,
  backlogLock,
  decline,
  enforce,
  decideEnding,
  type Promotion,
  type ReviewReport,
  updatePatternLedger,
} from '../../features/review/index.js';
import { writeJson } from '../../platform/files/files.js';
import { withLock } from '../../platform/files/lock.js';
import { oneLine } from '../../platform/text/plain-text.js';
import { notify } from '../output.js';
import type { Project } from '../project.js';
import { locateReviewReport } from './read-report.js';

type Answer = 'add' | 'never' | 'later';

/** Returns the report as the answers leave it. With no terminal the proposals stay proposals. */
export async function confirmProposals(project: Project, report: ReviewReport): Promise<ReviewReport> {
  const { root, repository, config } = project;
  const { proposed } = report.rules;
  const isDue = proposed.length > 0 && report.exit_code <= 1;
  const answers = isDue ? await askAbout(proposed, config.review.rules.file) : [];
  const answered = (answer: Answer) => proposed.filter((_, at) => (answers[at] ?? 'later') === answer);
  if (answered('later').length === proposed.length) return report;

  const findings = await withLock(backlogLock(repository), () =>
    updatePatternLedger(root, async (ledger) => {
      for (const { pattern: id, level } of answered('never')) {
        for (const pattern of ledger.patterns) if (pattern.id === id) decline(pattern, level);
      }
      const rules = await applyPromotions(root, config.review, ledger, answered('add'), report.timestamp.slice(0, 10));
      return enforce(report.findings, ledger.patterns, rules);
    }),
  );
  const rules = { ...report.rules, added: answered('add'), proposed: answered('later') };
  const amended = { ...report, findings, rules, ...decideEnding({ ...report, findings }) };
  await writeJson(locateReviewReport(root, report.run_id ?? ''), amended);
  return amended;
}

async function askAbout(proposed: Promotion[], file: string): Promise<Answer[]> {
  const input = openTerminal();
  if (!input) return [];
  const terminal = createInterface({ input, output: process.stderr, terminal: false });
  const lines = terminal[Symbol.asyncIterator]();
  const answers: Answer[] = [];
  try {
    for (const { description, occurrences, level } of proposed) {
      notify(`\nSeen in ${occurrences} commits. Proposed for the ${level} gates of ${file}:`);
      notify(`+ - [ ] ${oneLine(description)}`);
      process.stderr.write('Add it? [y]es, [n]ever, or Enter for later: ');
      const typed = String((await lines.next()).value ?? '');
      answers.push(/^\s*y/i.test(typed) ? 'add' : /^\s*n/i.test(typed) ? 'never' : 'later');
    }
    return answers;
  } finally {
    terminal.close();
    input.destroy();
  }
}

/** Git's list of refs is on stdin. A program that captures the hook's output has nobody to answer. */
function openTerminal(): ReadStream | undefined {
  if (!process.stderr.isTTY || process.env.CI) return undefined;
  try {
    return new ReadStream(openSync('/dev/tty', 'r'));
  } catch {
    return undefined;
  }
}
