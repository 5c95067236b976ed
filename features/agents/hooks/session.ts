// What the hooks remember of a session: where each agent began, and how its stops have gone.
import type { Config } from '../../../platform/config/schema.js';
import { sha256 } from '../../../platform/text/digest.js';
import type { Base } from '../../checkout/index.js';
import type { RunRequest } from '../../runs/index.js';
import type { HookInput } from './hook-input.js';

/** How an agent is judged. Folders are relative to the repository. */
export interface Terms extends Pick<RunRequest, 'gates' | 'folder' | 'exemption' | 'knownFailures' | 'ownFiles'> {
  isEnabled: boolean;
  config: Config;
  configFolder: string;
  /** The files of tasks that are meant to leave red tests for a later task. */
  deferrableFiles: string[];
}

export interface AgentStart {
  format_version: 1;
  /** Unset for an agent that is not gated. */
  base?: Base;
  /** Unset when the config could not be read. */
  terms?: Terms;
}

export interface Pass {
  /** A pass speaks only for the same terms and the same base. */
  conditions: string;
  tree: string;
}

/** Something that a subagent's parent has yet to be told. */
export interface Notice {
  agent: string;
  text: string;
}

/** Agents are named by the id of their manifests. */
export interface SessionState {
  format_version: 1;
  /** By agent: its failed stops since it last passed or was prompted. */
  failures: Record<string, number>;
  /** Newest first. */
  passes: Pass[];
  /** The trees on which agents were let go. */
  escalations: { agent: string; trees: string[] }[];
  notices: Notice[];
  /** Set once a client that also runs another's hooks has fired its own. */
  hasOwnHooks?: boolean;
  /** Digests of the alarms that the agent has passed on to the user since the last clean pass. */
  relayed?: string[];
  /** Whether the agent is passing one on now. */
  isRelaying?: boolean;
}

const ID_PREFIX = 'AGENT-';
const PASSES_KEPT = 5;
const RELAYS_KEPT = 20;

export function newSessionState(): SessionState {
  return { format_version: 1, failures: {}, passes: [], escalations: [], notices: [] };
}

export function digestValue(value: unknown, length = 16): string {
  return sha256(JSON.stringify(value)).slice(0, length);
}

/** The id of an agent's manifests. */
export function deriveAgentId({ sessionId, agentId }: Pick<HookInput, 'sessionId' | 'agentId'>): string {
  const session = ID_PREFIX + digestValue(sessionId, 8);
  return agentId === undefined ? session : `${session}-${digestValue(agentId, 8)}`;
}

export function isAgentId(id: string): boolean {
  return id.startsWith(ID_PREFIX) && /^[\da-f]{8}(-[\da-f]{8})?$/.test(id.slice(ID_PREFIX.length));
}

export function notePass(state: SessionState, agent: string, pass?: Pass): void {
  startAfresh(state, agent);
  takeNotices(state, agent);
  if (pass) state.passes = [pass, ...state.passes].slice(0, PASSES_KEPT);
}

/** Returns how many of the agent's stops have now failed in a row. */
export function noteFailure(state: SessionState, agent: string): number {
  state.failures[agent] = (state.failures[agent] ?? 0) + 1;
  return state.failures[agent];
}

export function noteEscalation(state: SessionState, agent: string, trees: string[]): void {
  state.escalations = [...state.escalations.filter((each) => each.agent !== agent), { agent, trees }];
}

/** A subagent's latest word replaces one that its parent has not heard. */
export function noteForParent(state: SessionState, notice: Notice): void {
  takeNotices(state, notice.agent);
  state.notices.push(notice);
}

export function startAfresh(state: SessionState, agent: string): void {
  delete state.failures[agent];
  state.escalations = state.escalations.filter((each) => each.agent !== agent);
}

/** A person has answered the escalations that the main agent knew of, so those trees may be judged again. */
export function notePrompt(state: SessionState, mainAgent: string): void {
  delete state.failures[mainAgent];
  state.escalations = state.escalations.filter(({ agent }) => state.notices.some((each) => each.agent === agent));
}

/** Those of one subagent, or all. Each is handed out once. */
export function takeNotices(state: SessionState, agent?: string): Notice[] {
  const taken = state.notices.filter((each) => agent === undefined || each.agent === agent);
  state.notices = state.notices.filter((each) => !taken.includes(each));
  return taken;
}

/** Whether the agent is to pass this alarm on. Each goes once, and never two in a row, so that the agent can stop. */
export function claimRelay(state: SessionState, alarm: string | undefined): boolean {
  const { isRelaying, relayed = [] } = state;
  delete state.isRelaying;
  if (alarm === undefined || isRelaying || relayed.includes(digestValue(alarm))) return false;
  state.relayed = [digestValue(alarm), ...relayed].slice(0, RELAYS_KEPT);
  state.isRelaying = true;
  return true;
}

export function isGated({ isEnabled, exemption }: Terms): boolean {
  return isEnabled && exemption === undefined;
}
