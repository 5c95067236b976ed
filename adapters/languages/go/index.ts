import parser from '@ast-grep/lang-go';
import type { Language } from '../language.js';

export const go: Language = {
  name: 'go',
  grammars: { '.go': 'go' },
  parsers: { go: parser },
};
