import parser from '@ast-grep/lang-java';
import type { Language } from '../language.js';
import { javaPlaceholders } from './placeholders.js';
import { integrity } from './integrity.js';

export const java: Language = {
  name: 'java',
  grammars: { '.java': 'java' },
  parsers: { java: parser },
  integrity,
  placeholders: javaPlaceholders,
};
