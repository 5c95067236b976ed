// One client's list of servers can hide another's, just by being there.
import type { Repository } from '../../../platform/git/repository.js';
import { CLIENTS } from '../clients/index.js';
import { hasOtherServers } from './server-list.js';
import { readSettings } from './settings-file.js';

/** Why `file` may not be made. Undefined if it exists, or would hide no server of the user's. */
export async function explainHiding(repository: Repository, file: string): Promise<string | undefined> {
  for (const { title, servers } of CLIENTS) {
    if (servers.hiddenBy !== file || (await readSettings(repository, file))) continue;
    // A list that does not parse may hold servers too.
    const isInUse = await readSettings(repository, servers.file)
      .then((settings) => hasOtherServers(servers, settings?.text))
      .catch(() => true);
    if (isInUse) {
      return (
        `${file} is not made, since it would hide your servers in ${servers.file} from ${title}. ` +
        `For sentinel's MCP server, move them to ${file} and repeat this command.`
      );
    }
  }
  return undefined;
}
