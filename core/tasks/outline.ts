import { isUnclosed, readMarkdown, withoutEmphasis, type Block } from './markdown.js';
import { readOpening, type Opening } from './opening.js';

/** A task as it stands in the document. */
export interface Entry {
  opening: Opening;
  block: Block;
  /** What the task says after its first line. */
  body: string[];
  /** The lines of sentinel's earlier notes. */
  notes: string[];
  /** The index of the line before which a new note goes. */
  noteAt: number;
  parent: Entry | undefined;
  phase: number;
  section: string;
}

export interface Outline {
  lines: string[];
  entries: Entry[];
  /** The lines of the Dependencies sections. */
  dependencyLines: string[];
  /** The fences of those sections. */
  dependencyFences: string[];
  problems: string[];
}

/** What a heading or list item hands down to the blocks under it. */
interface Scope {
  owner?: Entry;
  inChecklist?: boolean;
  inDependencies?: boolean;
  phaseHeading?: Block;
}

const NOTE_START = /(?:⚠\uFE0F? *)?(?:\*\*)?(?:\[SENTINEL CASCADE WARNING|SENTINEL CASCADE \[\d)/i;
const INJECTED = /^\W*SENTINEL-[\w.-]*[\dA-Z]\b\W*(?::|Sentinel|Verify|Integration)/i;
const CHECKLIST =
  /(?:check ?list|(?:acceptance|success|exit|completion|done) criteria|definition of done|\bDoD|^acceptance|^done when|criterios de aceptación|验收标准|检查清单|受け入れ基準)(?: *\([^()]*\)| for .*)?[^\p{L}\d]{0,8}$|^\W*(?:acceptance criteria|definition of done|checklist *:)/iu;
const LABEL = /^(?:\*\*[^*]+\*\*:?(?: *\([^()]*\):?)?|__[^_]+__:?|[^:]{1,40}[:：])$/;
const DEPENDENCIES = /^[^\p{L}]*(?:task +)?(?:dependenc|execution order|依赖|任务依赖|依存|의존)/iu;
const PHASE =
  /^[^\p{L}\d]*(?:(?:phase|wave|step|stage|milestone|sprint|fase|etapa|阶段|フェーズ) *(?:\d|[a-z]\b|[ivx]+\b|[一二三四五六七八九十])|第.{1,3}阶段|\d+\.(?!\d))/iu;

/** Finds the tasks of a document, and gives each of its lines to the task that owns it. */
export function readOutline(source: string): Outline {
  const { lines, blocks } = readMarkdown(source);
  const outline: Outline = { lines, entries: [], dependencyLines: [], dependencyFences: [], problems: [] };
  const trustedPrefixes = repeatedPrefixes(blocks);
  let section = '';
  let phase = 0;
  let lastPhaseHeading: Block | undefined;

  function openingOf(block: Block): Opening {
    const opening = readOpening(firstLine(block));
    const isWord = opening.doubtfulPrefix !== undefined && !trustedPrefixes.has(opening.doubtfulPrefix);
    return isWord ? { ...opening, id: null, rest: opening.text } : opening;
  }

  function addEntry(block: Block, opening: Opening, scope: Scope, noteAt: number): Entry {
    if (scope.phaseHeading !== lastPhaseHeading) phase++;
    lastPhaseHeading = scope.phaseHeading;
    const entry = { opening, block, body: [], notes: [], noteAt, parent: scope.owner, phase, section };
    outline.entries.push(entry);
    return entry;
  }

  function enterHeading(block: Block, scope: Scope, siblings: Block[], index: number): Scope {
    const opening = openingOf(block);
    if ((opening.id !== null || opening.ticked !== undefined) && !scope.inDependencies) {
      const owner = addEntry(block, opening, scope, endOfQuotes(siblings, index));
      return { ...scope, owner, inChecklist: false };
    }
    const title = withoutEmphasis(block.text);
    const isPhase = PHASE.test(title) && !scope.owner;
    if (scope.owner) scope.owner.body.push(`${title}:`);
    else section = title;
    return {
      owner: scope.owner,
      // A document that is titled a checklist is the task list itself.
      inChecklist: (block.level > 1 && CHECKLIST.test(title)) || (scope.inChecklist && !isPhase),
      inDependencies: scope.inDependencies || DEPENDENCIES.test(title),
      phaseHeading: isPhase ? block : scope.phaseHeading,
    };
  }

  function visitItem(item: Block, scope: Scope): void {
    const opening = openingOf(item);
    if (opening.ticked !== undefined && INJECTED.test(opening.text)) return;
    const isTask = opening.ticked !== undefined && (opening.id === null ? !scope.inChecklist && opening.text : true);
    if (!isTask) return visit(item.children, scope);
    const owner = addEntry(item, opening, scope, endOfQuotes(item.children, 0));
    visit(item.children, { ...scope, owner, inChecklist: false, inDependencies: false });
  }

  function visitParagraph(block: Block, { owner, inDependencies }: Scope): string[] {
    const { said, notes } = splitOffNotes(block, lines);
    if (owner) {
      owner.body.push(...said.slice(block.start === owner.block.children[0]?.start ? 1 : 0));
      owner.notes.push(...notes);
    } else if (inDependencies) outline.dependencyLines.push(...said);
    else if (section.length < 500) section += `\n${said.join('\n')}`;
    return said;
  }

  function visit(siblings: Block[], outer: Scope): void {
    const headings: { level: number; scope: Scope }[] = [];
    let labelledChecklist = false;
    for (const [index, block] of siblings.entries()) {
      const isHeading = block.kind === 'heading' && block !== outer.owner?.block.children[0];
      while (isHeading && (headings.at(-1)?.level ?? 0) >= block.level) headings.pop();
      const inherited = headings.at(-1)?.scope ?? outer;
      const scope = labelledChecklist ? { ...inherited, inChecklist: true } : inherited;
      if (isHeading) {
        headings.push({ level: block.level, scope: enterHeading(block, inherited, siblings, index) });
        labelledChecklist = false;
      } else if (block.kind === 'item') visitItem(block, scope);
      else if (block.kind === 'quote') visit(block.children, scope);
      else if (isUnclosed(block)) {
        outline.problems.push(`The ${block.kind} on line ${block.start + 1} is never closed, so it may hide tasks.`);
      } else if (block.kind === 'fence') {
        if (scope.inDependencies) outline.dependencyFences.push(block.text);
      } else if (block.kind !== 'comment') {
        const last = visitParagraph(block, scope).at(-1)?.trim() ?? '';
        const isLabel = LABEL.test(last) && readOpening(last).ticked === undefined;
        if (isLabel) labelledChecklist = CHECKLIST.test(withoutEmphasis(last));
      }
    }
  }

  visit(blocks, {});
  return outline;
}

function firstLine(block: Block): string {
  const first = block.kind === 'item' ? block.children[0] : block;
  if (first?.kind !== 'paragraph' && first?.kind !== 'heading') return '';
  const line = withoutComments(first.text).split('\n', 1)[0]?.split(NOTE_START, 1)[0] ?? '';
  return (block.kind === 'heading' ? line.replace(/^[-*+] +(?=\[)/, '') : line).trim();
}

function withoutComments(text: string): string {
  return text.replace(/(?<!`)<!--[^]{0,2000}?-->/g, (comment) => comment.replace(/[^\n]/g, ''));
}

/** `S3` opening one task is a word; `B1` and `B2` opening two are ids. */
function repeatedPrefixes(blocks: Block[]): Set<string> {
  const firstIds = new Map<string, string | null>();
  const repeated = new Set<string>();
  const visit = (block: Block): void => {
    block.children.forEach(visit);
    if (block.kind !== 'item' && block.kind !== 'heading') return;
    const { doubtfulPrefix, id, ticked } = readOpening(firstLine(block));
    if (doubtfulPrefix === undefined || (block.kind === 'item' && ticked === undefined)) return;
    if (!firstIds.has(doubtfulPrefix)) firstIds.set(doubtfulPrefix, id);
    else if (firstIds.get(doubtfulPrefix) !== id) repeated.add(doubtfulPrefix);
  };
  blocks.forEach(visit);
  return repeated;
}

/** Where the block at `index` ends, together with the quotes that follow it. */
function endOfQuotes(siblings: Block[], index: number): number {
  let last = index;
  while (siblings[last + 1]?.kind === 'quote') last++;
  return siblings[last]?.end ?? 0;
}

/** A note runs to the end of its paragraph, or to the first line that is plainly the author's again. */
function splitOffNotes(paragraph: Block, lines: string[]): { said: string[]; notes: string[] } {
  const said: string[] = [];
  const notes: string[] = [];
  const quoteDepth = (index: number) => /^[\s>]*/.exec(lines[paragraph.start + index] ?? '')?.[0].split('>').length;
  let noteDepth: number | undefined;
  for (const [index, line] of paragraph.text.split('\n').entries()) {
    const start = line.search(NOTE_START);
    if (start >= 0) {
      if (start > 0) said.push(line.slice(0, start));
      notes.push(line.slice(start));
      noteDepth = quoteDepth(index);
    } else if (noteDepth !== quoteDepth(index) || /^\W*DONE\b/.test(line)) {
      said.push(line);
      noteDepth = undefined;
    }
  }
  return { said: said.length > 0 ? withoutComments(said.join('\n')).split('\n') : [], notes };
}
