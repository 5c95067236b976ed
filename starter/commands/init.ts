import { openRepository } from '../../adapters/git/repository.js';
import { UserError } from '../../core/errors.js';
import { allowModelHosts } from '../init/allow-host.js';
import { setUpClaude, undoClaude } from '../init/claude.js';
import { writeConfigFile } from '../init/config-file.js';
import { addConstitutionRules } from '../init/constitution.js';
import { type OutputOptions, printResult } from '../output.js';
import { openProject } from '../project.js';

interface Options extends OutputOptions {
  allowHost?: string | true;
  claude?: boolean;
  undo?: boolean;
}

export async function run(options: Options): Promise<number> {
  const changes = await initialise(options);
  printResult(options, { changes }, changes);
  return 0;
}

async function initialise({ allowHost, claude, undo }: Options): Promise<string[]> {
  if (claude) return (undo ? undoClaude : setUpClaude)(await openRepository(process.cwd(), process.env));
  if (undo) throw new UserError('--undo takes back `init --claude`. Give both flags.');
  const project = await openProject();
  if (allowHost) return allowModelHosts(project, allowHost);
  return [...(await writeConfigFile(project)), ...(await addConstitutionRules(project.root))];
}
