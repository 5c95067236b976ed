import { rm } from 'node:fs/promises';
import { writeAtomically } from '../files/files.js';

const EVERY_MS = 500;

/** Keeps what `read` gives in a private file, for whoever watches a slow command. The function it returns removes the file. */
export function keepTail(file: string, read: () => string): () => Promise<void> {
  let written: string | undefined;
  let writing = Promise.resolve();
  const write = async () => {
    const text = read();
    if (text !== written) await writeAtomically(file, (written = text), 0o600);
  };
  // The command does not depend on being watched.
  const timer = setInterval(() => (writing = writing.then(write).catch(() => {})), EVERY_MS);
  return async () => {
    clearInterval(timer);
    await writing;
    await rm(file, { force: true });
  };
}
