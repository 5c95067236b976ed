import { CLIENTS, hasSessions } from '../../features/agents/index.js';
import { UserError } from '../../platform/errors.js';
import { openRepository, type Repository } from '../../platform/git/repository.js';

/** Whether a gate, a fixer or an agent that sentinel started for this repository is the caller, in whichever worktree. */
async function isCalledFromRun({ commonDir, env }: Repository): Promise<boolean> {
  const checkout = env.SENTINEL_CHECKOUT;
  const caller = checkout ? await openRepository(checkout, env).catch(() => undefined) : undefined;
  return caller?.commonDir === commonDir;
}

/** For the commands that loosen what sentinel enforces. */
export async function refuseAgents(repository: Repository, command: string): Promise<void> {
  const isHooked =
    CLIENTS.some(({ shellVariable }) => repository.env[shellVariable]) && (await hasSessions(repository));
  if (isHooked || (await isCalledFromRun(repository))) {
    throw new UserError(
      `\`sentinel ${command}\` is for a person to run, not for an agent or a fixer whose work is gated.`,
    );
  }
}
