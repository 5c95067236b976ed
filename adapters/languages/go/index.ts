import parser from '@ast-grep/lang-go';
import type { Language } from '../language.js';
import { goPlaceholders } from './placeholders.js';
import { integrity } from './integrity.js';

export const go: Language = {
  name: 'go',
  grammars: { '.go': 'go' },
  parsers: { go: parser },
  integrity,
  placeholders: goPlaceholders,
};
