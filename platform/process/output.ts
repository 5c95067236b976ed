import { StringDecoder } from 'node:string_decoder';
import { stripControls } from '../text/plain-text.js';

const HEAD_LENGTH = 60_000;
const TAIL_LENGTH = 140_000;
const MAX_LINE_LENGTH = 16_000;
const PEEK_LENGTH = 20_000;
const LONGEST_SECRET = 1000;

/** Takes output of any size or encoding. It keeps the two ends, and shows every line to `onLine` as it passes. */
export class OutputCollector {
  private readonly decoder = new StringDecoder('utf8');
  private head = '';
  private tail = '';
  private leftOut = 0;
  private openLine = '';

  constructor(
    private readonly onLine?: (line: string) => void,
    private readonly longestLine = MAX_LINE_LENGTH,
  ) {}

  write(chunk: Buffer): void {
    this.add(this.decoder.write(chunk));
  }

  end(): string {
    this.add(this.decoder.end());
    if (this.openLine) this.onLine?.(stripControls(this.openLine));
    this.trimTail();
    if (this.leftOut > 0) this.dropCutWords();
    const gap = this.leftOut > 0 ? `\n[${this.leftOut} characters left out]\n` : '';
    return clean(this.head + gap + this.tail);
  }

  /** The end of the output so far. A word that may be cut is left out, since masking would not know half a secret. */
  peek(): string {
    const text = (this.tail.length > PEEK_LENGTH ? this.tail : this.head + this.tail).slice(-PEEK_LENGTH);
    const whole = text.length < PEEK_LENGTH ? text : text.replace(/^\S*/, '');
    return clean(whole.slice(0, -LONGEST_SECRET) + whole.slice(-LONGEST_SECRET).replace(/\w\S*$/, ''));
  }

  private add(text: string): void {
    const room = HEAD_LENGTH - this.head.length;
    this.head += text.slice(0, room);
    this.tail += text.slice(room);
    if (this.tail.length > 2 * TAIL_LENGTH) this.trimTail();
    if (!this.onLine) return;
    const lines = (this.openLine + text).split('\n');
    this.openLine = keepEnds(lines.pop() ?? '', this.longestLine);
    for (const line of lines) this.onLine(stripControls(keepEnds(line, this.longestLine)));
  }

  /** Masking would not know half a secret. */
  private dropCutWords(): void {
    const length = this.head.length + this.tail.length;
    this.head = this.head.slice(0, -LONGEST_SECRET) + this.head.slice(-LONGEST_SECRET).replace(/\S*$/, '');
    this.tail = this.tail.slice(0, LONGEST_SECRET).replace(/^\S*/, '') + this.tail.slice(LONGEST_SECRET);
    this.leftOut += length - this.head.length - this.tail.length;
  }

  private trimTail(): void {
    this.leftOut += Math.max(0, this.tail.length - TAIL_LENGTH);
    this.tail = this.tail.slice(-TAIL_LENGTH);
  }
}

function clean(output: string): string {
  // A progress bar redraws its line with a bare carriage return.
  return stripControls(output.replace(/\r\n?/g, '\n'));
}

function keepEnds(line: string, length: number): string {
  return line.length > length ? line.slice(0, length / 2) + line.slice(-length / 2) : line;
}
