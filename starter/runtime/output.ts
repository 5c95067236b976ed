export function notify(line: string): void {
  process.stderr.write(`${line}\n`);
}

/** Prints a command's result: one JSON value, or lines for a person. */
export function printResult(options: { json?: boolean }, value: unknown, lines: string[]): void {
  process.stdout.write(`${options.json ? JSON.stringify(value, null, 2) : lines.join('\n')}\n`);
}
