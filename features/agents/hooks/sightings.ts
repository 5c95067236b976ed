// Whether a client trusts its hooks is kept in its own home, in its own way. That they have run is the evidence.
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { exists, writeAtomically } from '../../../platform/files/files.js';
import type { Repository } from '../../../platform/git/repository.js';
import type { Client } from '../clients/client.js';

const locate = ({ commonDir }: Repository, { name }: Client) => path.join(commonDir, 'sentinel/clients', name);

export function hasSighting(repository: Repository, client: Client): Promise<boolean> {
  return exists(locate(repository, client));
}

export async function noteSighting(repository: Repository, client: Client): Promise<void> {
  if (!(await hasSighting(repository, client))) await writeAtomically(locate(repository, client), '');
}

export function forgetSighting(repository: Repository, client: Client): Promise<void> {
  return rm(locate(repository, client), { force: true });
}
