// Installs ChromaDB from PyPI into a cache outside the repository, and serves it on loopback with telemetry off.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { CACHE, freePort } from '../models/local-ollama.js';
import { tempFolder } from '../support/folders.js';
import { eventually } from '../support/runtime.js';

const VERSION = '1.3.5';

/** Resolves to `{ url, start, stop }`, not yet started. Its address and its data outlast a restart. */
export async function localChroma() {
  const program = await install();
  const [port, data] = [await freePort(), tempFolder()];
  const url = `http://127.0.0.1:${port}`;
  let server;
  return {
    url,
    async start() {
      const args = ['run', '--host', '127.0.0.1', '--port', String(port), '--path', data];
      server = execa(program, args, { env: { ANONYMIZED_TELEMETRY: 'False' }, stdio: 'ignore', reject: false });
      const isUp = async () => (await fetch(`${url}/api/v2/heartbeat`).catch(() => undefined))?.ok;
      await eventually('ChromaDB to start', isUp, 120_000);
    },
    async stop() {
      server?.kill();
      await server;
    },
  };
}

async function install() {
  const folder = path.join(CACHE, `chromadb-${VERSION}`);
  const program = path.join(folder, 'bin', 'chroma');
  if (existsSync(program)) return program;
  await execa`python3 -m venv ${folder}`;
  await execa`${path.join(folder, 'bin', 'pip')} install --no-compile chromadb==${VERSION}`;
  return program;
}
