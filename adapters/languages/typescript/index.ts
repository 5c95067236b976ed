import type { Language } from '../language.js';
import { typescriptPlaceholders } from './placeholders.js';
import { integrity } from './integrity.js';

/** JavaScript too. */
export const typescript: Language = {
  name: 'typescript',
  grammars: {
    '.ts': 'TypeScript',
    '.mts': 'TypeScript',
    '.cts': 'TypeScript',
    '.tsx': 'Tsx',
    '.js': 'JavaScript',
    '.mjs': 'JavaScript',
    '.cjs': 'JavaScript',
    '.jsx': 'JavaScript',
  },
  integrity,
  placeholders: typescriptPlaceholders,
};
