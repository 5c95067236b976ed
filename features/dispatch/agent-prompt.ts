import { markdownBlock, oneLine, stripControls } from '../../platform/text/plain-text.js';
import { formatPlace, listSome } from '../../platform/text/wording.js';
import { isRed, quoteRedGate } from '../gates/index.js';
import { explainBesideFindings, type Manifest } from '../report/index.js';
import { isBlocking } from '../verdict/index.js';

export interface AgentBrief {
  task: { id: string; text: string };
  /** The gate commands, in order. None for an agent that is exempt, or whose task is verified later. */
  checks: string[];
  rules: string;
  context: string;
  /** Why the last run of this task was not accepted. */
  feedback?: string;
}

const MOST_FINDINGS = 20;

export function buildAgentPrompt({ task, checks, rules, context, feedback }: AgentBrief): string {
  const terms = [
    'This folder is a git worktree of your own. Do the task in it, and nothing else. You need not commit or tick the task.',
    checks.length > 0 &&
      `Your work is merged once it has no placeholders and these pass, as they were when you began:\n${markdownBlock(checks.join('\n'), 'sh')}`,
  ];
  return [
    `# Task ${task.id}\n\n${task.text}`,
    `# Terms\n\n${terms.filter(Boolean).join('\n')}`,
    rules && `# The project's rules\n\n${rules}`,
    context && `# What has changed so far\n\n${context}`,
    feedback && `# Your last attempt was not accepted\n\nIts edits are still here.\n\n${feedback}`,
  ]
    .filter(Boolean)
    .join('\n\n')
    .concat('\n');
}

/** What an agent has to mend: the verdict, the findings that block, and what the failing gate said. */
export function describeFailure({ reason, findings, gates }: Pick<Manifest, 'reason' | 'findings' | 'gates'>): string {
  const red = gates.find(isRed);
  const quoted = red ? quoteRedGate(red) : [];
  const blocking = findings.filter(isBlocking).slice(0, MOST_FINDINGS);
  return [
    explainBesideFindings({ reason, findings, gates }),
    ...blocking.map((finding) => oneLine(`- ${formatPlace(finding)}: ${finding.message} [${finding.rule}]`)),
    red && red.failing.length > 3 && `Failing: ${oneLine(listSome(red.failing, MOST_FINDINGS))}`,
    quoted.length > 0 && markdownBlock(stripControls([`$ ${red?.command}`, ...quoted].join('\n'))),
  ]
    .filter(Boolean)
    .join('\n');
}
