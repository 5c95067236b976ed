import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { shellQuote } from '../../../platform/text/plain-text.js';

const PROJECT = '"$(git rev-parse --show-toplevel)"';
const LOCAL_BIN = 'node_modules/.bin';
/** However sentinel was installed, the call ends in its name or in the path of its CLI. */
const OUR_PROGRAM = /(?:(?:^|[\s/])sentinel|\/starter\/cli\.js)'?$/;

export interface Program {
  /** The start of a shell line. */
  call: string;
  /** The same call in words, unless it takes a shell to find the project. */
  words?: string[];
  /** False when it holds a path that only this machine has. */
  isPortable: boolean;
}

/**
 * How a hook calls this very installation. Another program of the same name does not count.
 * `project` is the shell's word for `root`.
 */
export async function findOwnProgram(
  root: string,
  cli: string,
  env: NodeJS.ProcessEnv,
  project = PROJECT,
): Promise<Program> {
  const self = await realpath(cli);
  const targetIn = (folder: string) => realpath(path.resolve(root, folder, 'sentinel')).catch(() => undefined);
  if ((await targetIn(LOCAL_BIN)) === self) return { call: `${project}/${LOCAL_BIN}/sentinel`, isPortable: true };

  // npx and npm scripts put such folders on PATH for one command only.
  const lasting = (env.PATH ?? '').split(path.delimiter).filter((folder) => !folder.endsWith(LOCAL_BIN));
  const onPath = (await Promise.all(lasting.map(targetIn))).find(Boolean);
  if (onPath === self) return { call: 'sentinel', words: ['sentinel'], isPortable: true };

  const isPortable = self.startsWith(root + path.sep);
  const file = isPortable ? `${project}/${shellQuote(path.relative(root, self))}` : shellQuote(self);
  return { call: `node ${file}`, words: isPortable ? undefined : ['node', self], isPortable };
}

export function isOwnProgram(call: string): boolean {
  return OUR_PROGRAM.test(call);
}

/** The words that start the MCP server. `workspace` is the client's word for the project, if it starts servers elsewhere. */
export function describeServer({ call, words }: Program, workspace?: string): string[] {
  if (workspace) return ['sh', '-c', `cd "$0" && exec ${call} mcp`, workspace];
  return words ? [...words, 'mcp'] : ['sh', '-c', `exec ${call} mcp`];
}

/** Whether these words have a form that `describeServer` gives. Any other server is the user's, whatever its name. */
export function isOwnServer(words: unknown[]): boolean {
  const line = words[0] === 'sh' ? String(words[2]) : words.join(' ');
  return (
    ['sh', 'node', 'sentinel'].includes(String(words[0])) && line.endsWith(' mcp') && isOwnProgram(line.slice(0, -4))
  );
}
