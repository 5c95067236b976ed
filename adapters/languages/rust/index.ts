import parser from '@ast-grep/lang-rust';
import type { Language } from '../language.js';

export const rust: Language = {
  name: 'rust',
  grammars: { '.rs': 'rust' },
  parsers: { rust: parser },
};
