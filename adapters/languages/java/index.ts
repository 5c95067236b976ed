import parser from '@ast-grep/lang-java';
import type { Language } from '../language.js';

export const java: Language = {
  name: 'java',
  grammars: { '.java': 'java' },
  parsers: { java: parser },
};
