import { readFileSync } from 'node:fs';
import { builtFile } from '../adapters/temporal/build.js';

export const { version } = JSON.parse(readFileSync(builtFile('../package.json'), 'utf8')) as {
  version: string;
};
