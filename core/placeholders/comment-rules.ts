import { ADMISSION, ELISION, ELISION_HINT } from './admissions.js';
import type { Comment } from './facts.js';
import { withoutIgnoreReasons } from './ignore-comment.js';
import { lineAround } from './lines.js';
import { MARKER_WORD, marksWork } from './markers.js';
import type { Hit } from './rules.js';

/** Where one of these matches a file's text, a comment is worth reading. Most comments are never looked up. */
export const COMMENT_HINTS = [MARKER_WORD, new RegExp(ADMISSION, 'gim'), new RegExp(ELISION_HINT, 'gim')];

/** Documentation shows usage, where "your code here" is as it should be. */
const DOCUMENTATION = /^(?:\/\*[*!]|\/\/[/!]|[rRuU]?["'])/;
const EXAMPLE_LINE = /^[\s*/!]*(?:\/\/|#|>>>|\.\.\.)/;
const DELIMITERS = /^[\s#/*!<%;{-]+|(?:\*\/|-->)?\s*$/g;

export function judgeComment({ text, offset }: Comment): Hit[] {
  const comment = withoutIgnoreReasons(text);
  const hits = [...findMarkers(comment), ...findAdmissions(comment), ...findElisions(comment)];
  return hits.map((hit) => {
    const { before, after } = lineAround(comment, hit.offset);
    return { ...hit, offset: offset + hit.offset, excerpt: before + after };
  });
}

function findMarkers(comment: string): Hit[] {
  return [...comment.matchAll(MARKER_WORD)].flatMap(({ 0: word, index }): Hit[] => {
    const { before, after } = lineAround(comment, index);
    // In documentation, "placeholder: …" describes a parameter of that name.
    if (DOCUMENTATION.test(comment) && /^(?:placeholder|stub|todo)$/.test(word) && !before.endsWith('@')) return [];
    return marksWork(word, before, after.slice(word.length))
      ? [{ rule: 'comment-marker', offset: index, matched: word }]
      : [];
  });
}

function findAdmissions(comment: string): Hit[] {
  const match = ADMISSION.exec(comment);
  if (!match) return [];
  const { before } = lineAround(comment, match.index);
  const isExample = DOCUMENTATION.test(comment) && EXAMPLE_LINE.test(before.replace(DOCUMENTATION, ''));
  return isExample ? [] : [{ rule: 'admitted-stub', offset: match.index, matched: match[0] }];
}

function findElisions(comment: string): Hit[] {
  if (DOCUMENTATION.test(comment)) return [];
  return [...comment.matchAll(/^.{1,200}$/gm)].flatMap(({ 0: line, index }): Hit[] => {
    const prose = line.replace(DELIMITERS, '');
    return ELISION.test(prose) ? [{ rule: 'elided-code', offset: index, matched: prose }] : [];
  });
}
