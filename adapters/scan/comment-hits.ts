import { COMMENT_HINTS, judgeComment } from '../../core/placeholders/comment-rules.js';
import type { Comment } from '../../core/placeholders/facts.js';
import type { Hit } from '../../core/placeholders/rules.js';

export type CommentLookup = (offset: number) => Comment | undefined;

export function commentHits(text: string, commentAt: CommentLookup): Hit[] {
  const offsets = COMMENT_HINTS.flatMap((hint) => Array.from(text.matchAll(hint), (match) => match.index));
  const hits: Hit[][] = [];
  let judgedUpTo = 0;
  for (const offset of offsets.toSorted((first, second) => first - second)) {
    const comment = offset < judgedUpTo ? undefined : commentAt(offset);
    if (!comment) continue;
    judgedUpTo = comment.offset + comment.text.length;
    hits.push(judgeComment(comment));
  }
  return hits.flat();
}
