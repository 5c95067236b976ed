import parser from '@ast-grep/lang-python';
import type { Language } from '../language.js';
import { pythonPlaceholders } from './placeholders.js';
import { integrity } from './integrity.js';

export const python: Language = {
  name: 'python',
  grammars: { '.py': 'python', '.pyi': 'python' },
  parsers: { python: parser },
  integrity,
  placeholders: pythonPlaceholders,
};
