// All that sentinel knows of one coding client. No other code names one.
import type { Answer } from '../hooks/answer.js';
import type { HookName } from '../hooks/events.js';
import type { Fields, HookInput } from '../hooks/hook-input.js';

export interface Client {
  /** As `--agent` takes it. */
  name: string;
  title: string;
  /** Its word for each event that it fires. */
  events: Partial<Record<HookName, string>>;
  /** Unset for a client that takes a plugin instead. */
  hooks?: HookList;
  /** Where it looks for the project's MCP servers. */
  servers: ServerList;
  /** Files that sentinel writes whole. */
  ownFiles?: OwnFile[];
  /** The shell's word for the project in its hooks. By default, git is asked. */
  projectWord?: string;
  /** What a person has to do before the hooks run. */
  nextStep: string;
  /** A variable that it sets for the commands that its agent runs. */
  shellVariable: string;
  /** After so many blocks in a row, it overrides the hook without a word. */
  mostBlocks?(env: NodeJS.ProcessEnv): number;
  /** Set when the user may see nothing of what a hook tells them. */
  hidesMessages?: boolean;
  /** For a client that also runs another's hooks: whether it is the one calling. */
  isCaller?(fields: Fields, env: NodeJS.ProcessEnv): boolean;
  read(fields: Fields, name: HookName, env: NodeJS.ProcessEnv): HookInput;
  write(answer: Answer, name: HookName): HookOutput;
}

export interface HookOutput {
  /** Each is printed as one line of JSON. */
  lines: object[];
  /** Printed on stderr, with exit 2. */
  refusal?: string;
}

export interface SettingsFile {
  /** Relative to the repository. */
  file: string;
  allowsComments?: boolean;
  /** The keys that the client wants in every such file. */
  seed?: Record<string, string | number>;
}

/** A JSON file with a list of hooks under `hooks.EVENT`. */
export interface HookList extends SettingsFile {
  /** Whether the list holds groups, each with `hooks` of its own. */
  isGrouped: boolean;
  matchers?: Partial<Record<HookName, string>>;
  commandKey: string;
  timeout: { key: string; unitsPerSecond: number; defaultSeconds: number };
  /** The end of each shell line. */
  suffix?: string;
  /** Further keys for the hooks that gate. */
  gateKeys?: Fields;
  /** The setting in this file, and its value, that switches every hook off. */
  offSwitch?: { path: string[]; value: boolean };
}

export interface ServerList extends SettingsFile {
  format: 'json' | 'toml';
  /** A file that it reads instead, where there is one. The server then goes into both. */
  hiddenBy?: string;
  /** The table of servers. */
  key: string;
  /** Its word for the project, if it starts servers somewhere else. */
  workspaceWord?: string;
  /** The keys that say how a server starts. */
  describe(words: string[]): Fields;
  /** Further keys of a new entry. They are the user's to change. */
  defaults?: Fields;
}

export interface OwnFile {
  file: string;
  render(program: string): string;
  /** Its last line, a comment by which sentinel knows that nobody has edited it. */
  seal(this: void, digest: string): string;
}
