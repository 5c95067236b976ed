// The files of one client, each with the way in which sentinel gets into it and out again.
import type { Client, OwnFile, ServerList } from '../clients/client.js';
import { withHooks, withoutHooks } from './hook-list.js';
import { isUnedited, renderOwnFile } from './own-file.js';
import { describeServer, type Program } from './program.js';
import { withoutServer, withServer } from './server-list.js';

export interface ClientFile {
  file: string;
  /** What sentinel keeps in a file that it shares. */
  parts: ('hooks' | 'MCP server')[];
  /** Whether it says how the hooks are called. */
  holdsHooks: boolean;
  /** Whether it is of concern only where it exists. */
  isOptional?: boolean;
  /** The text of such a file with nothing in it. */
  empty: string;
  add(text: string | undefined, program: Program): string;
  /** Undefined when nothing is left. */
  remove(text: string): string | undefined;
  /** A file that sentinel would write whole, and that someone else wrote or edited. It is never touched. */
  isTheirs?(text: string): boolean;
}

export function listClientFiles(client: Client): ClientFile[] {
  const { hooks, servers, ownFiles = [] } = client;
  const own = ownFiles.map((each) => describeOwnFile(each, !hooks));
  const server = describeServerList(servers);
  // Other clients read that file too, so it gets no key that only this one knows.
  const hiding = servers.hiddenBy
    ? [{ ...describeServerList({ ...servers, file: servers.hiddenBy, defaults: {} }), isOptional: true }]
    : [];
  if (!hooks) return [...own, server, ...hiding];
  const list: ClientFile = {
    file: hooks.file,
    parts: ['hooks'],
    holdsHooks: true,
    empty: '{}\n',
    add: (text, { call }) => withHooks(client, hooks, text, call),
    remove: (text) => withoutHooks(client, hooks, text),
  };
  return [...(hooks.file === servers.file ? [combine(list, server), ...own] : [list, ...own, server]), ...hiding];
}

function describeServerList(servers: ServerList): ClientFile {
  return {
    file: servers.file,
    parts: ['MCP server'],
    holdsHooks: false,
    empty: servers.format === 'json' ? '{}\n' : '',
    add: (text, program) => withServer(servers, text, describeServer(program, servers.workspaceWord)),
    remove: (text) => withoutServer(servers, text),
  };
}

function describeOwnFile(own: OwnFile, holdsHooks: boolean): ClientFile {
  return {
    file: own.file,
    parts: [],
    holdsHooks,
    empty: '',
    add(text, { call }) {
      const wanted = renderOwnFile(own, call);
      return text === undefined || (isUnedited(own, text) && text.replaceAll('\r\n', '\n') !== wanted) ? wanted : text;
    },
    remove: (text) => (isUnedited(own, text) ? undefined : text),
    isTheirs: (text) => !isUnedited(own, text),
  };
}

function combine(first: ClientFile, second: ClientFile): ClientFile {
  return {
    ...first,
    parts: [...first.parts, ...second.parts],
    add: (text, program) => second.add(first.add(text, program), program),
    remove(text) {
      const rest = second.remove(text);
      return rest && first.remove(rest);
    },
  };
}
