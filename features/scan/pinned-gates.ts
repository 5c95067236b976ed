// An agent's gates are those from before it began. A command is only pinned if what it leads to is pinned as well.
import { MAKEFILES } from '../../ecosystems/common/detection/make.js';
import type { ProjectScripts } from '../../ecosystems/common/tools/command-habits.js';
import { isTestPath } from '../../ecosystems/test-paths.js';
import { commandHabits } from '../../ecosystems/tools.js';
import type { FileVersions } from '../../platform/files/source.js';
import { askGit, type GitPlace } from '../../platform/git/git.js';
import { nameProgram, simpleCommands } from '../../platform/process/shell-line.js';
import { scriptsRunBy } from '../gates/index.js';
import { namesFile } from '../plan/index.js';
import type { Finding } from '../verdict/index.js';

export interface PinnedGates {
  commands: string[];
  /** Where they run, relative to the repository, with a final slash unless it is empty. */
  folder: string;
  /** The named scripts that they run, directly or through one another, as they were before the agent began. */
  scripts: PinnedScript[];
  /** An edit is then reported, and does not block. */
  mayBeEdited?: boolean;
  /** The files that changed after the agent began, where the change reaches further back. */
  agentsFiles?: string[];
}

interface PinnedScript {
  kind: ProjectScripts;
  name: string;
  /** Undefined for one that would run if it were added. */
  line: string | undefined;
}

export async function pinGates(
  place: GitPlace,
  base: string,
  folder: string,
  commands: string[],
): Promise<PinnedGates> {
  const scripts: PinnedScript[] = [];
  for (const kind of commandHabits.flatMap((habits) => habits.scripts ?? [])) {
    const lines = kind.parse((await askGit(place, ['cat-file', 'blob', `${base}:${folder}${kind.file}`])) ?? '');
    const listCalled = (line: string) => simpleCommands(line).flatMap((words) => kind.listCalled(words));
    const reached = new Set(commands.flatMap(listCalled));
    for (const name of reached) for (const next of listCalled(lines?.get(name) ?? '')) reached.add(next);
    scripts.push(...[...reached].map((name) => ({ kind, name, line: lines?.get(name) })));
  }
  return { commands, folder, scripts };
}

/** Edits to what the gate commands run. A task that names such a file is meant to edit it. */
export function findGateEdits(files: FileVersions[], pinned: PinnedGates, named: string[]): Finding[] {
  const lines = [...pinned.commands, ...pinned.scripts.flatMap(({ line }) => line ?? [])];
  const usesMake = lines.flatMap(simpleCommands).some((words) => nameProgram(words) === 'make');
  const programs = [...lines.flatMap(scriptsRunBy), ...(usesMake ? MAKEFILES : [])];
  return files.flatMap(({ path, before, after }) => {
    if (before === null || before === after || namesFile(named, path)) return [];
    if (pinned.agentsFiles && !pinned.agentsFiles.includes(path)) return [];
    const changed = pinned.scripts.find(
      ({ kind, name, line }) => path === pinned.folder + kind.file && kind.parse(after ?? '')?.get(name) !== line,
    )?.name;
    // Tests are the agent's to write, even when the gate runs them directly.
    const isProgram = !isTestPath(path) && programs.some((program) => path === pinned.folder + program);
    return changed || isProgram
      ? gateEdit(path, changed ? `the "${changed}" script` : 'this file', !pinned.mayBeEdited)
      : [];
  });
}

function gateEdit(file: string, what: string, blocking: boolean): Finding {
  const message = blocking
    ? `A gate runs ${what}, and the gates are pinned from before the work began. Put it back as it was.`
    : `A gate runs ${what}, which this change edits. See that it still checks as much.`;
  return { rule: 'edited-gate', category: 'integrity', severity: 'high', blocking, file, line: 0, message };
}
