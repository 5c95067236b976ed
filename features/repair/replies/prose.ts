import type { ModelReply } from '../../../platform/models/model.js';
import { oneLine } from '../../../platform/text/plain-text.js';
import { pathAlone } from './block-path.js';

const GIVE_UP = /^[\s#>*`_-]*(?:GIVE[ _]UP\b[*`_]*:?|[Gg]ive up:|I give up\b[.:,]?)[*`_ ]*/m;
const SHOW = /^[\s#>*`_-]*SHOW[*`_]*[: ][*_ ]*(.+)$/gm;
const REASON_LENGTH = 300;
const MAX_REQUESTED_FILES = 5;

/** Why nothing in a reply can be trusted, however it reads. */
export function whyIncomplete({ stop, text }: ModelReply): string | undefined {
  if (stop === 'refused') return 'The model refused to answer.';
  if (stop === 'cut_off') return 'The reply was cut off at the length limit. Give only what changes.';

  return text.trim() === '' ? 'The reply was empty.' : undefined;
}

export function reasonForGivingUp(text: string): string | undefined {
  const match = GIVE_UP.exec(text);
  if (!match) return undefined;
  return oneLine(text.slice(match.index + match[0].length), REASON_LENGTH) || 'No reason was given.';
}

export function requestedPaths(text: string, known: string[]): string[] {
  const written = [...text.matchAll(SHOW)].flatMap(([, list = '']) => list.split(','));
  const paths = written.flatMap((path) => pathAlone(path, known) ?? (/^\s*[\w./-]+\s*$/.test(path) ? path.trim() : []));
  return [...new Set(paths)].slice(0, MAX_REQUESTED_FILES);
}

/** The model's own account of what it did, without the lines that only name a file. */
export function explanationIn(prose: string[], known: string[]): string {
  return oneLine(prose.filter((line) => !pathAlone(line, known)).join(' '), REASON_LENGTH);
}
