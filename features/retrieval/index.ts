export { digestText, readCache, writeCache } from './cache-file.js';
export { align, diffRows, type FileDiff, isChanged, type Row, rowsAround, type Spot } from './diff-rows.js';
export {
  covers,
  type Definition,
  identifiersIn,
  isLocal,
  lineAt,
  type LineRange,
  type Outline,
  overlaps,
  type ShownSource,
  sliceSpan,
  type Span,
} from './outline.js';
export { ProjectIndex, type TextKind } from './project-index.js';
export { readOutline } from './read-outline.js';
export { chooseFiles, countChangedLines } from './reviewable.js';
export { DUPLICATE_SCORE } from './similarity.js';
export { extractTerms } from './terms.js';
