import parser from '@ast-grep/lang-python';
import type { Language } from '../../common/syntax/language.js';
import { readKind } from '../../common/syntax/nodes.js';
import { findPreface } from './docstrings.js';
import { pythonImports } from './imports.js';
import { integrity } from './integrity.js';
import { pythonInterfaces } from './interface.js';
import { pythonLinks } from './links.js';
import { pythonPlaceholders } from './placeholders.js';
import { pythonPrescan } from './prescan.js';

export const pythonLanguage: Language = {
  name: 'python',
  grammars: { '.py': 'python', '.pyi': 'python' },
  parsers: { python: parser },
  integrity,
  placeholders: pythonPlaceholders,
  prescan: pythonPrescan,
  interfaces: pythonInterfaces,
  imports: pythonImports,
  links: pythonLinks,
  usage: {
    types: ['class_definition'],
    ownInstance: ['self', 'cls', 'super()'],
    constructors: ['__init__', '__new__'],
    collection: /^(?:dict|list|set)\(/,
    vagueType: /^Any$/,
    isImport: (node) => readKind(node).startsWith('import_'),
  },
  outline: {
    functions: ['function_definition'],
    containers: ['class_definition'],
    values: ['assignment'],
    imports: ['import_statement', 'import_from_statement', 'future_import_statement'],
    bindings: ['expression_statement'],
    adornments: ['decorated_definition'],
    findPreface,
  },
};
