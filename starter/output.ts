import picocolors from 'picocolors';
import { hasCode } from '../platform/errors.js';
import { stripControls } from '../platform/text/plain-text.js';

export type Colors = ReturnType<typeof picocolors.createColors>;

export interface OutputOptions {
  json?: boolean;
}

/** Colour is for terminals alone, and `NO_COLOR` switches it off. */
export function colorsFor(stream: NodeJS.WriteStream): Colors {
  return picocolors.createColors(stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb');
}

/** A reader that has seen enough, such as `head`, is no failure. */
export function allowClosedOutput(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error) => {
      if (!hasCode(error, 'EPIPE')) throw error;
    });
  }
}

/** Progress goes to stderr, so that stdout holds the result and nothing else. */
export function notify(line: string): void {
  process.stderr.write(`${stripControls(line)}\n`);
}

export function warn(line: string): void {
  process.stderr.write(`${colorsFor(process.stderr).yellow('warning:')} ${stripControls(line)}\n`);
}

/** Prints a command's result: one JSON value, or lines for a person. */
export function printResult(options: OutputOptions, value: unknown, lines: string[]): void {
  process.stdout.write(`${options.json ? JSON.stringify(value, null, 2) : lines.join('\n')}\n`);
}
