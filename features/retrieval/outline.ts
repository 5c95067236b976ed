/** First and last line, counted from 1. */
export type LineRange = [number, number];

/** A stretch of a file, in UTF-16 offsets. */
export interface Span {
  start: number;
  end: number;
}

/** `start` is that of its comments, which are followed by its decorators or `export`, and then by the bare definition. */
export interface Definition extends Span {
  kind: 'function' | 'container' | 'value';
  name: string;
  /** The names of what encloses it, and its own: `Cart.total`. */
  qualifiedName: string;
  parent?: Definition;
  adornedStart: number;
  bareStart: number;
  /** The modifiers with which the bare definition starts, such as `pub`, and the space after them. */
  modifiers: string;
  /** From its head to the end of its docstring, with the comments there. Set where functions hold their documentation. */
  preface?: Span;
  /** Its head on one line, without the body. */
  signature: string;
  lines: LineRange;
}

export interface Outline {
  text: string;
  /** In source order, so that a parent comes before what it holds. */
  definitions: Definition[];
  imports: Span[];
  /** Whatever else stands at the top level, comments aside. */
  statements: Span[];
  /** The line of the first syntax error. */
  errorLine?: number;
}

/** What a prompt showed of a file. Plain JSON, so that it can be stored until the reply arrives. */
export interface ShownSource {
  path: string;
  editable: boolean;
  /** Left out when the whole file was shown. */
  lines?: LineRange[];
  /** The one function that the prompt asked for. */
  target?: LineRange;
}

export function sliceSpan({ text }: Outline, { start, end }: Span): string {
  return text.slice(start, end);
}

/** What is local to a function comes and goes with it. */
export function isLocal({ parent }: Definition): boolean {
  return parent !== undefined && (parent.kind === 'function' || isLocal(parent));
}

export function overlaps([first, last]: LineRange, [otherFirst, otherLast]: LineRange): boolean {
  return first <= otherLast && otherFirst <= last;
}

export function covers([first, last]: LineRange, [innerFirst, innerLast]: LineRange): boolean {
  return first <= innerFirst && innerLast <= last;
}

export function identifiersIn(text: string): Set<string> {
  return new Set(text.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu));
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}
