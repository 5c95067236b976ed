import path from 'node:path';
import { readJson, writeJson } from '../files/files.js';

// The list lives outside every repository, where a commit cannot extend it.
const fileIn = (home: string) => path.join(home, 'allowed-hosts.json');

export async function readAllowedHosts(home: string): Promise<string[]> {
  return (await readJson<{ hosts: string[] }>(fileIn(home)))?.hosts ?? [];
}

export async function allowHosts(home: string, hosts: string[]): Promise<void> {
  const all = new Set([...(await readAllowedHosts(home)), ...hosts]);
  await writeJson(fileIn(home), { format_version: 1, hosts: [...all] });
}
