// What a hook says, whichever client it says it to.
import { clipMiddle, oneLine, plural, stripControls } from '../../../platform/text/plain-text.js';
import type { Notice } from './session.js';

export interface Answer {
  /** Why the agent may not stop. */
  block?: string;
  /** For the agent. On a stop, it makes the agent go on. */
  context?: string;
  /** For the user alone. */
  message?: string;
  /** The message says that work fails or went unchecked, so the user must not miss it. */
  isAlarm?: boolean;
}

export interface Failure {
  description: string;
  /** The run's summary.md, relative to the repository. */
  report: string;
}

interface Who {
  agentId?: string;
  agentType?: string;
}

/** Clients swap anything over 10,000 characters for a preview, or cut it. */
const LONGEST_TEXT = 9900;
const LONGEST_FAILURE = 2500;
const ROOM_FOR_NOTICES = 6000;
const GAP = '\n\n';
const BLOCK = 'Sentinel did not accept this work (block';
const RELAY = 'Sentinel has a message that the user cannot see. Change nothing, repeat it to them in full, and finish.';

export function describeBlock(failure: Failure, count: number, most: number): string {
  return `${BLOCK} ${count} of ${most}). Mend it, then finish again.\n${describeFailure(failure)}`;
}

/** For a client that may show the user nothing of a hook's. */
export function relayThroughAgent(answer: Answer): Answer {
  return { message: answer.message, block: `${RELAY}\n${answer.message}` };
}

export function isOurPrompt(prompt: string): boolean {
  return prompt.includes(BLOCK) || prompt.includes(RELAY);
}

/** All that a blocked agent reads. */
export function explainBlock({ block, context }: Answer): string | undefined {
  return block && context ? context + GAP + block : block;
}

export function describeSkippedGates(who: Who, warnings: string[]): string {
  return `Sentinel: the work of ${nameAgent(who)} passed, but not every gate ran. ${oneLine(warnings.join(' '), 1000)}`;
}

export function describeEscalation(who: Who, failure: Failure, blocks: number): string {
  return `Sentinel escalation: ${nameAgent(who)} was let go after ${plural(blocks, 'block')}, and its work still fails.\n${describeFailure(failure)}`;
}

export function describeStillFailing(who: Who, failure: Failure): string {
  return `Sentinel: the work of ${nameAgent(who)} still fails.\n${describeFailure(failure)}`;
}

export function describeUnverified(who: Who, cause: string): string {
  return `Sentinel: the work of ${nameAgent(who)} could not be verified. ${oneLine(cause.replace(/^Could not verify: /, 'Cause: '), 1000)}`;
}

/** Notices go to the user too, since a client does not show what a subagent's own hook says. */
export function withNotices(answer: Answer, notices: Notice[]): Answer {
  if (notices.length === 0) return answer;
  const told = notices.map(({ text }) => clipMiddle(text, Math.floor(ROOM_FOR_NOTICES / notices.length))).join(GAP);
  const after = (text?: string) => (text && told.length + text.length < LONGEST_TEXT ? told + GAP + text : told);
  // The summaries come again with every prompt, so they are what gives way.
  return { ...answer, context: after(answer.context), message: after(answer.message), isAlarm: true };
}

function describeFailure({ description, report }: Failure): string {
  return `${clipMiddle(stripControls(description), LONGEST_FAILURE)}\nReport: ${report}`;
}

function nameAgent({ agentId, agentType }: Who): string {
  if (agentId === undefined) return 'the agent';
  return oneLine(`the ${agentType ?? ''} subagent ${agentId}`, 120);
}
