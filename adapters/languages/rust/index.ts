import parser from '@ast-grep/lang-rust';
import type { Language } from '../language.js';
import { rustPlaceholders } from './placeholders.js';
import { integrity } from './integrity.js';

export const rust: Language = {
  name: 'rust',
  grammars: { '.rs': 'rust' },
  parsers: { rust: parser },
  integrity,
  placeholders: rustPlaceholders,
};
