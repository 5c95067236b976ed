import { createWriteStream } from 'node:fs';
import { chmod, lstat } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import * as z from 'zod';
import { messageOf } from '../../../core/errors.js';
import { runTool, type BinarySource } from './source.js';

const ANSWER_TIMEOUT_MS = 4000;
const STALL_TIMEOUT_MS = 20_000;

const Release = z.object({ archiveUrl: z.url(), fileToExtract: z.string().regex(/^\w[\w.-]*$/) });

/** The site that Temporal's own SDKs download from. It names an archive, and gives no checksum for it. */
export function downloadSite(site = 'https://temporal.download'): BinarySource {
  return {
    name: new URL(site).host,
    async fetch(version, folder) {
      const { archiveUrl, fileToExtract } = await findRelease(site, version);
      if (new URL(archiveUrl).protocol !== new URL(site).protocol) throw new Error(`${archiveUrl} is not secure`);
      const archive = path.join(folder, 'archive.tar.gz');
      await download(archiveUrl, archive);
      await runTool('tar', ['-xzf', archive, '-C', folder, fileToExtract]);
      const binary = path.join(folder, fileToExtract);
      if (!(await lstat(binary)).isFile()) throw new Error(`${fileToExtract} in the archive is not a file`);
      await chmod(binary, 0o755);
      return binary;
    },
  };
}

async function findRelease(site: string, version: string): Promise<z.infer<typeof Release>> {
  const arch = process.arch === 'x64' ? 'amd64' : process.arch;
  const query = new URLSearchParams({ arch, platform: process.platform, format: 'tar.gz' }).toString();
  const response = await get(`${site}/cli/v${version}?${query}`, AbortSignal.timeout(ANSWER_TIMEOUT_MS));
  const release = Release.safeParse(await response.json().catch(() => undefined));
  if (!release.success) throw new Error('its answer names no archive');
  return release.data;
}

/** A slow download goes on for as long as it takes; one that has stopped is given up. */
async function download(url: string, file: string): Promise<void> {
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error('the download stalled')), STALL_TIMEOUT_MS);
  try {
    const { body } = await get(url, stalled.signal);
    await pipeline(async function* () {
      for await (const chunk of body ?? []) {
        timer.refresh();
        yield chunk;
      }
    }, createWriteStream(file));
  } finally {
    clearTimeout(timer);
  }
}

async function get(url: string, signal: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal }).catch((error: unknown) => {
    // The reason for a bare "fetch failed" is in its cause.
    throw new Error(messageOf((error instanceof Error && error.cause) || error));
  });
  if (response.ok) return response;
  await response.body?.cancel();
  throw new Error(`HTTP ${response.status}`);
}
