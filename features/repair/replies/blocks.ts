export interface Block {
  /** The prose between the previous block and this one. */
  before: string[];
  /** What follows the opening fence, such as `python` or `js title="a.js"`. */
  info: string;
  lines: string[];
}

export interface SplitReply {
  blocks: Block[];
  /** Every line outside the blocks. */
  prose: string[];
  /** The last block never ends. It is taken to end with the reply. */
  unclosed: boolean;
}

export const SEARCH_MARKER = /^\s*<{5,9} ?(?:SEARCH|ORIGINAL)>?\s*$/;
export const REPLACE_MARKER = /^\s*>{5,9} ?(?:REPLACE|UPDATED)\s*$/;
const FENCE = /^(?<indent>[ \t]*)(?<marks>`{3,}|~{3,})(?<info>[^`]*)$/;
/** Small models open a fence at the end of a sentence, and close it at the end of the last line of code. */
const GLUED_OPENING = /^([^`]*(?:`[^`]+`[^`]*)*[:.]) *(```\w+)$/;
const GLUED_CLOSING = /([^`\s])```\s*$/;
const ONE_PATH = /^\s*(?:# |\/\/ )?\S+\.\w+(?: \([^()]*\))?:?\s*$/;
const COMMENT_OR_BLANK = /^\s*(?:#|\/\/|$)/;
const THINKING_TAG = '(?:think|thinking|reasoning)';
const THINKING = new RegExp(String.raw`^\s*<${THINKING_TAG}>[^]*?(?:</${THINKING_TAG}>|$)`, 'i');
/** Some chat templates open the tag themselves, so the reply holds only its end. */
const STRAY_THINKING_END = new RegExp(String.raw`(?:^|[.!?] ?)</${THINKING_TAG}>[ \t]*$`, 'im');

/** Cuts a reply into prose and code, leaving out the model's thinking. */
export function splitReply(reply: string): SplitReply {
  const lines = withoutThinking(reply.replaceAll('\r\n', '\n')).replace(GLUED_CLOSING, '$1\n```').split('\n');
  const split: SplitReply = { blocks: [], prose: [], unclosed: false };
  let before: string[] = [];
  for (let at = 0; at < lines.length; at++) {
    const glued = GLUED_OPENING.exec(lines[at] ?? '');
    if (glued) lines.splice(at, 1, ...glued.slice(1));
    const line = lines[at] ?? '';
    const fence = fenceIn(line);
    if (!fence && !SEARCH_MARKER.test(line)) {
      before.push(line);
      split.prose.push(line);
      continue;
    }
    if (fence && dropsOuterFence(lines, at, fence)) continue;
    const closing = fence ? closingFence(lines, at, fence) : replaceMarkerAfter(lines, at);
    const end = closing === -1 ? lines.findLastIndex((rest) => rest.trim() !== '') + 1 : closing;
    if (closing === -1 && end <= at + 1) return split;
    split.unclosed = closing === -1;
    const body = fence ? withoutIndent(lines.slice(at + 1, end), fence.indent) : lines.slice(at, end + 1);
    split.blocks.push({ before, info: fence?.info ?? '', lines: body });
    before = [];
    at = end;
  }
  return split;
}

function withoutThinking(reply: string): string {
  if (THINKING.test(reply)) return reply.replace(THINKING, '');
  const end = STRAY_THINKING_END.exec(reply);
  if (!end) return reply;
  const fences = reply.slice(0, end.index).split('\n').filter(fenceIn);
  const rest = reply.slice(end.index + end[0].length);
  return fences.length % 2 === 0 && rest.trim() !== '' ? rest : reply;
}

interface Fence {
  indent: string;
  marks: string;
  info: string;
}

function fenceIn(line: string): Fence | undefined {
  const [, indent = '', marks, info = ''] = FENCE.exec(line) ?? [];
  return marks ? { indent, marks, info: info.trim() } : undefined;
}

/** Small models open a fence for the path and then another for the code, and close one of them or both. */
function dropsOuterFence(lines: string[], opening: number, outer: Fence): boolean {
  const start = lines.findIndex((line, at) => at > opening && !COMMENT_OR_BLANK.test(line) && !ONE_PATH.test(line));
  const inner = fenceIn(lines[start] ?? '');
  if (!inner?.info || inner.marks !== outer.marks || !ONE_PATH.test(lines[start - 1] ?? '')) return false;
  const end = closingFence(lines, opening, outer);
  if (end > closingFence(lines, start, inner)) lines.splice(end, 1);
  return true;
}

/** Models seldom lengthen a fence to hold another, so fences inside the block have to be told from its end. */
function closingFence(lines: string[], opening: number, { indent, marks }: Fence): number {
  let depth = 0;
  let insideString = false;
  let fallback = -1;
  for (let at = opening + 1; at < lines.length; at++) {
    const line = lines[at] ?? '';
    if (SEARCH_MARKER.test(line)) at = Math.max(at, replaceMarkerAfter(lines, at));
    if (line.split('"""').length % 2 === 0) insideString = !insideString;
    const fence = fenceIn(line);
    if (!fence?.marks.startsWith(marks)) continue;
    if (fence.info === '' && fallback === -1) fallback = at;
    if (insideString || fence.indent.length > indent.length) continue;
    if (fence.info !== '') depth++;
    else if (depth-- === 0) return at;
  }
  return depth > 0 ? -1 : fallback;
}

function replaceMarkerAfter(lines: string[], from: number): number {
  return lines.findIndex((line, at) => at > from && REPLACE_MARKER.test(line));
}

/** A fence in a list item is indented, and its code with it. */
function withoutIndent(lines: string[], indent: string): string[] {
  const isIndented = lines.every((line) => line.startsWith(indent) || line.trim() === '');
  return isIndented ? lines.map((line) => line.slice(indent.length)) : lines;
}
