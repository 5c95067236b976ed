import { spawn } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';

export function openBrowser(url: string): void {
  const opener = process.platform === 'darwin' ? 'open' : 'xdg-open';
  // Where there is no browser, the printed link is enough.
  spawn(opener, [url], { detached: true, stdio: 'ignore' })
    .on('error', () => {})
    .unref();
}

/**
 * For a link with a secret. Other users can read a program's arguments, so the browser is given a private file that leads
 * there. Returns what removes that file.
 */
export async function openPrivately(url: string): Promise<(() => Promise<void>) | undefined> {
  try {
    const folder = await mkdtemp(path.join(tmpdir(), 'sentinel-'));
    const file = path.join(folder, 'open.html');
    await writeFile(file, `<!doctype html><meta http-equiv="refresh" content="0; url=${url}">\n`, { mode: 0o600 });
    openBrowser(file);
    return () => rm(folder, { recursive: true, force: true });
  } catch {
    // The printed link is enough.
    return undefined;
  }
}
