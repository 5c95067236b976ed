// Text from tasks, code, test output and models must stay text wherever it is shown.

// oxlint-disable-next-line no-control-regex -- matching terminal escapes is the point
const TERMINAL_ESCAPE = /\u001b(?:\[[0-?]*[ -/]*[@-~]|\][^\u0007\u001b]*(?:\u0007|\u001b\\))/g;
// oxlint-disable-next-line no-control-regex -- as above
const CONTROL_CHARACTER = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

/** Removes colours, cursor movement and other control characters; keeps tabs and newlines. */
export function stripControls(text: string): string {
  return text.replace(TERMINAL_ESCAPE, '').replace(CONTROL_CHARACTER, '');
}

export function oneLine(text: string, maxLength = Infinity): string {
  const line = stripControls(text).replace(/\s+/g, ' ').trim();
  return line.length > maxLength ? `${line.slice(0, maxLength - 1)}…` : line;
}

/** Keeps the start and the end of a long text, and says how much was left out. */
export function clipMiddle(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const head = Math.floor(maxLength / 3);
  const left = text.length - maxLength;
  return `${text.slice(0, head)}\n[${left} characters left out]\n${text.slice(head + left)}`;
}

export function shellQuote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** One line of Markdown that renders as `text` and nothing more. */
export function markdownText(text: string): string {
  return oneLine(text)
    .replace(/[\\`*[\]<>|~]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)|^[#+=-]/g, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

/** An inline code span that holds `text`, whatever backticks are in it. */
export function markdownCode(text: string): string {
  const line = oneLine(text);
  const ticks = '`'.repeat(longestBacktickRun(line) + 1);
  const padding = line === '' || line.startsWith('`') || line.endsWith('`') ? ' ' : '';
  return ticks + padding + line + padding + ticks;
}

/**
 * The same for a page that acts on text: GitHub turns `@name`, `#1`, `:smile:` and `$x$` into other things, escaped or
 * not. Only code is left alone, so all but ordinary words become code, as does what the text itself puts in backticks.
 */
export function markdownProse(text: string): string {
  const words = oneLine(text).match(/(?:`[^`]+`|\S)+/g) ?? [];
  const rendered = words.map((word) => {
    const [, before = '', core = '', after = ''] = /^([("']{0,3})(.*?)([)"'.,;:!?]{0,3})$/s.exec(word) ?? [];
    if (/^(?:[\p{L}\p{M}]+(?:['’-][\p{L}\p{M}]+)*|[\p{L}\p{N}]+|\d+[.,]\d+)$/u.test(core)) return word;
    const quoted = /^`([^`]+)`$/.exec(core)?.[1];
    return quoted === undefined && /^$|\(/.test(core)
      ? markdownCode(word)
      : before + markdownCode(quoted ?? core) + after;
  });
  return rendered.join(' ').replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

/** A fenced block that `text` cannot close. */
export function markdownBlock(text: string, language = ''): string {
  const fence = '`'.repeat(Math.max(3, longestBacktickRun(text) + 1));
  return `${fence}${language}\n${text.replace(/\n$/, '')}\n${fence}`;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
