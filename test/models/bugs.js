/** A published package whose wheel holds its own test suite. */
export const PACKAGE = 'toolz==0.12.1';

/** Each replaces `right` with `wrong`, once, in the first place where it stands after `def NAME(`. */
export const BUGS = [
  {
    name: 'second',
    file: 'toolz/itertoolz.py',
    right: '    next(seq)\n    return next(seq)',
    wrong: '    return next(seq)',
  },
  { name: 'cons', file: 'toolz/itertoolz.py', right: 'chain([el], seq)', wrong: 'chain([element], seq)' },
  { name: 'valfilter', file: 'toolz/dicttoolz.py', right: 'if predicate(v):', wrong: 'if predicate(k):' },
  { name: 'isiterable', file: 'toolz/itertoolz.py', right: 'except TypeError:', wrong: 'except ValueError:' },
  { name: 'take_nth', file: 'toolz/itertoolz.py', right: 'islice(seq, 0, None, n)', wrong: 'islice(seq, 1, None, n)' },
];

export function withBug(text, { name, right, wrong }) {
  const at = text.indexOf(right, text.indexOf(`def ${name}(`));
  if (at === -1) throw new Error(`${PACKAGE} no longer has the code for the bug in ${name}.`);
  return text.slice(0, at) + wrong + text.slice(at + right.length);
}
