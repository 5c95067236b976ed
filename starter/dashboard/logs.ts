// What the commands of a run printed.
import { open, readdir } from 'node:fs/promises';
import path from 'node:path';
import type { Log } from '../../features/report/index.js';
import { ifExists } from '../../platform/files/files.js';
import { sortNaturally } from '../../platform/text/order.js';

const LOG_NAME = /\.log$|-reply\.txt$/;
/** More than a command's output is ever kept of. */
const MOST_BYTES = 400_000;

/** `folder` is the run's, relative to `root`. */
export async function listLogs(root: string, folder: string): Promise<string[]> {
  const entries = (await ifExists(readdir(path.join(root, folder), { withFileTypes: true }))) ?? [];
  const names = entries.filter((entry) => entry.isFile() && LOG_NAME.test(entry.name)).map(({ name }) => name);
  return sortNaturally(names, (name) => name);
}

/** Of a longer file, only the end is read. */
export async function readLog(root: string, file: string): Promise<Log> {
  const handle = await open(path.join(root, file));
  try {
    const position = Math.max(0, (await handle.stat()).size - MOST_BYTES);
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(MOST_BYTES), { position });
    const text = buffer.toString('utf8', 0, bytesRead);
    return { text: position > 0 ? text.replace(/^\S*\s?/, '') : text, file, is_cut: position > 0 };
  } finally {
    await handle.close();
  }
}
