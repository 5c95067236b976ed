import { type OutputOptions, printResult } from '../output.js';
import { allowModelHosts } from '../init/allow-host.js';
import { writeConfigFile } from '../init/config-file.js';
import { openProject } from '../project.js';

interface Options extends OutputOptions {
  allowHost?: string | true;
}

export async function run(options: Options): Promise<number> {
  const project = await openProject();
  const changes = options.allowHost
    ? await allowModelHosts(project, options.allowHost)
    : await writeConfigFile(project);
  printResult(options, { changes }, changes);
  return 0;
}
