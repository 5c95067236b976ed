import type { StringRole } from '../../core/placeholders/facts.js';
import { lineAround } from '../../core/placeholders/lines.js';
import type { Hit } from '../../core/placeholders/rules.js';
import { isStandInName, isTestData, STAND_IN_HINT, type NameRole } from '../../core/placeholders/stand-ins.js';
import type { Place, SourceTree } from './source-tree.js';

const QUOTES = /^\w*#*["'`]+|["'`]+#*$/g;
/** What stands before a string that is looked up, compared with or shown as a hint, and so is not data. */
const LABEL_BEFORE =
  /(?:[=!]==?|\bcase|\bin|\w\[|\b(?:placeholder|example|examples|hint|help|label|dest|alias|rename)["']?\s*[:=][\s{[]*|(?:get\w*|has\w*|pop|with|prefix|suffix|contains\w*|includes|equals\w*|match\w*|glob|column|replace|argument|option|require|import)\((?:[\w.]+,\s*)?)\s*$/i;
const LABEL_AFTER = /^\s*(?:[=!]==?|=>|in\b|\.equals)/;
const CONVERSION = /^\.(?:to_string|to_owned|into)(?:\(\))?$/;
const FUNCTION_VALUE = /^\s*(?::[^=]+)?=\s*(?:async\s*)?(?:function\b|lambda\b|(?:\([^)]*\)[^=]*|\w+\s*)=>)/;
const PASSING_KINDS = ['expression_list', 'literal_element'];

/** Finds mocking libraries, names of test doubles, and test data. */
export function standInHits(tree: SourceTree): Hit[] {
  const imports = [...tree.text.matchAll(tree.syntax.mockImport)].flatMap(({ 0: matched, index }): Hit[] => {
    const string = tree.stringAround(tree.root.at(index));
    const isCode = !tree.commentAt(index) && (!string || string.parent?.kind === 'import_spec');
    return isCode ? [{ rule: 'mock-import', offset: index, matched }] : [];
  });
  const places = new Set(Array.from(tree.text.matchAll(STAND_IN_HINT), ({ index }) => tree.root.at(index)));
  return [...imports, ...[...places].flatMap((place) => judge(tree, place) ?? [])];
}

function judge(tree: SourceTree, place: Place): Hit | undefined {
  if (place.kind.endsWith('identifier')) {
    const name = tree.textOf(place);
    return isStandInName(name, roleOfName(tree, place))
      ? { rule: 'mock-name', offset: place.start, matched: name }
      : undefined;
  }
  const string = tree.stringAround(place);
  if (!string) return undefined;
  const matched = tree.textOf(string);
  const isData = matched.length < 500 && isTestData(matched.replace(QUOTES, ''), roleOfString(tree, string));
  return isData && !tree.commentAt(string.start) ? { rule: 'test-data', offset: string.start, matched } : undefined;
}

function roleOfName({ text, syntax }: SourceTree, name: Place): NameRole {
  const { after } = lineAround(text, name.end);
  if (syntax.callables.includes(name.parent?.kind ?? '') || after.startsWith('(') || FUNCTION_VALUE.test(after))
    return 'callable';
  return /\breturn\s+$/.test(lineAround(text, name.start).before) && /^(?:, nil)?;?\s*$/.test(after)
    ? 'returned'
    : 'other';
}

function roleOfString({ text, syntax }: SourceTree, string: Place): StringRole {
  const { before } = lineAround(text, string.start);
  const { after } = lineAround(text, string.end);
  if (LABEL_BEFORE.test(before) || LABEL_AFTER.test(after)) return 'label';
  const holder = string.lineage().find(({ kind, start, end }) => {
    const isConverted = start === string.start && CONVERSION.test(text.slice(string.end, end));
    return kind !== string.kind && !isConverted && !PASSING_KINDS.includes(kind);
  });
  if (holder && syntax.valueHolders.includes(holder.kind)) return holder.start === string.start ? 'label' : 'value';
  return /import|export|attribute|annotation|type/.test(holder?.kind ?? '') ? 'label' : 'argument';
}
