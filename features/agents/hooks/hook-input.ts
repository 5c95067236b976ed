import { isSettings } from '../../../platform/config/settings.js';
import { readErrorMessage, UserError } from '../../../platform/errors.js';
import { isOurPrompt } from './answer.js';
import type { HookName } from './events.js';

/** A hook's input as the client wrote it. Clients change their fields often, so every one may be missing. */
export type Fields = Record<string, unknown>;

/** What sentinel uses of a hook's input. */
export interface HookInput {
  sessionId: string;
  /** Unset for the session's main agent. */
  agentId?: string;
  agentType?: string;
  cwd?: string;
  /** Where the session began, for a client whose `cwd` follows the agent. */
  projectFolder?: string;
  prompt?: string;
  /** False for a prompt that the client makes, such as for the end of a background task. */
  isFromPerson: boolean;
  /** Whether the session goes on from an earlier one, whose work may be in the tree already. */
  isContinued: boolean;
  /** Whether a hook has already sent the agent back in this turn. */
  isSentBack: boolean;
  /** The event is no claim of the agent's and no word of the user's, so it needs no answer. */
  isIgnored?: boolean;
  /** A stop of the client's own housekeeping. */
  isHousekeeping?: boolean;
  /** How many subagents are still at work in the background. */
  busySubagents?: number;
  /** The subagent that a tool call ran, and whether that call only launched it. */
  called?: { agentId?: string; isLaunchOnly: boolean };
}

export function parseFields(source: string): Fields {
  try {
    const input: unknown = JSON.parse(source.trim() || '{}');
    return isSettings(input) ? input : {};
  } catch (error) {
    throw new UserError(`The hook's input is not JSON (${readErrorMessage(error)}).`);
  }
}

/** The fields on which most clients agree. */
export function readUsualFields(fields: Fields, name: HookName): HookInput {
  const prompt = readText(fields.prompt);
  const agentId = readText(fields.agent_id) ?? (name.startsWith('subagent-') ? 'unnamed' : undefined);
  return {
    sessionId: readText(fields.session_id) ?? '',
    agentId,
    agentType: readText(fields.agent_type),
    cwd: readText(fields.cwd),
    prompt,
    isFromPerson: true,
    isContinued: ['resume', 'compact', 'fork'].includes(readText(fields.source) ?? ''),
    isSentBack: fields.stop_hook_active === true,
    // Several clients hand a block back as a prompt. Taken for the user's, it would start the count again for ever.
    isIgnored: name === 'user-prompt-submit' && (agentId !== undefined || isOurPrompt(prompt ?? '')),
  };
}

export function readText(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}
