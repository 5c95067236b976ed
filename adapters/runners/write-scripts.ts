import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';

/** Writes executable files under `folder`. */
export async function writeScripts(folder: string, scripts: Record<string, string>): Promise<void> {
  for (const [name, text] of Object.entries(scripts)) {
    const file = path.join(folder, name);
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(file, text, { mode: 0o755 });
  }
}
