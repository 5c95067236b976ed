import { idListReader, type IdList } from './id-lists.js';
import { withoutEmphasis } from './markdown.js';
import type { Task } from './task.js';

const WAITS = String.raw`depend(?:s|ing|ent)? (?:up)?on|depends|after|requires?|needs|blocked[ -]by|waits? (?:for|on)|depende de|依赖于?|依存`;
const WAIT_LABELS = String.raw`${WAITS}|depends[_-]on|dependenc(?:y|ies|ias)|deps?|prerequisites?|前置(?:任务|条件)?|의존성?`;
const PRECEDES = String.raw`(?:un)?blocks|precedes?|prerequisite (?:for|of)`;
const FILLER = String.raw`(?: (?:the )?(?:completion of|completing|both|all of))?[ :：([]*$`;
const NOT = String.raw`(?<![a-z])(?<!(?:not|n't|never|no longer) )`;

const ENDS_IN_WAITS = new RegExp(`${NOT}(?:${WAITS}|(?:${WAIT_LABELS}) *(?=[:：]))${FILLER}`, 'i');
const ENDS_IN_PRECEDES = new RegExp(`${NOT}(?:${PRECEDES})${FILLER}`, 'i');
const ENDS_IN_BEFORE = new RegExp(`${NOT}before${FILLER}`, 'i');
const WAIT_LABEL = new RegExp(String.raw`^[^\p{L}]{0,8}(?:${WAIT_LABELS}) *[:：] *`, 'iu');
const NOTHING = /^(?:none|nothing|no\b|n\/a|ningun[ao]|无|なし|없음|[—–-])/i;
const REMARK = /\([^()]*\)|（[^（）]*）/g;
const ARROW = /^[^,;.]{0,60}?(?:→|-+>|=>|⟶|➜)[ ([{]*$/;
const ALONGSIDE = /parallel|alongside|independent|concurrent/i;
const UNIT = /^ *(?!(?:and|is|are|to|being|done|completes?|passes)\b)[a-z秒分次个天]/i;

/** Fills in `dependsOn` from each task's own words and from the Dependencies section. Returns the problems. */
export function linkDependencies(tasks: Task[], sectionLines: string[]): string[] {
  const byId = new Map<string, Task[]>();
  for (const task of tasks) if (task.id !== null) byId.set(task.id, [...(byId.get(task.id) ?? []), task]);
  const withIds = (ids: string[]) => ids.flatMap((id) => byId.get(id) ?? []);
  const readLists = idListReader([...byId.keys()]);
  const problems = new Set<string>();

  function link(waiting: Task[], { ids, unknown }: Pick<IdList, 'ids' | 'unknown'>): void {
    for (const task of waiting) {
      task.dependsOn = [...new Set([...task.dependsOn, ...ids])].filter((id) => id !== task.id || ids.length === 1);
      for (const id of unknown) problems.add(`${task.key} depends on ${id}, which is not in the file.`);
    }
  }

  function readOwnLine(task: Task, line: string): void {
    const label = WAIT_LABEL.exec(line);
    if (label) {
      const value = line.slice(label[0].length).split(/[;.] /, 1)[0] ?? '';
      if (NOTHING.test(value)) return;
      const plain = /^\(/.test(value)
        ? value
        : value.replace(REMARK, (remark) => (/^.\w?\S*\d/.test(remark) ? remark : ''));
      for (const list of readLists(plain)) {
        const isVersion = list.isBareNumber && /[a-z>=] *$/i.test(plain.slice(0, list.start));
        if (!isVersion && !ALONGSIDE.test(plain.slice(0, list.start))) link([task], list);
      }
      return;
    }
    for (const list of readLists(line)) {
      const before = line.slice(Math.max(0, list.start - 60), list.start);
      if (list.isBareNumber && UNIT.test(line.slice(list.end))) continue;
      if (ENDS_IN_WAITS.test(before)) link([task], list);
      else if (task.id !== null && ENDS_IN_PRECEDES.test(before))
        link(withIds(list.ids), { ids: [task.id], unknown: [] });
    }
  }

  function readSectionSentence(sentence: string): void {
    const lists = readLists(sentence).filter(
      (list) =>
        !list.isBareNumber || !/(?:phase|wave|story|stage|step|section)s? *$/i.test(sentence.slice(0, list.start)),
    );
    let subject = lists[0];
    for (const [index, right] of lists.entries()) {
      const left = lists[index - 1];
      if (!left || !subject) continue;
      const gap = sentence.slice(left.end, right.start);
      const words = gap.replace(REMARK, '').replace(/ {2,}/g, ' ');
      // In "B depends on A and blocks C", both verbs are about B.
      if (!/^[ ,]*(?:and|but)\b/i.test(words)) subject = left;
      if (ENDS_IN_WAITS.test(words)) link(withIds(subject.ids), right);
      else if (ENDS_IN_PRECEDES.test(words) || ENDS_IN_BEFORE.test(words) || ARROW.test(words)) {
        link(withIds(right.ids), subject);
      }
    }
  }

  for (const task of tasks) {
    const lines = task.text.replace(/(?<=,|\b(?:on|by|after|requires|and)) *\n */gi, ' ').split('\n');
    for (const line of joinLabelledLists(lines.map(withoutEmphasis))) readOwnLine(task, line);
  }
  for (const line of sectionLines) {
    for (const sentence of withoutEmphasis(line)
      .replace(/^\d+[.)] /, '')
      .split(/[;；。]|\. /))
      readSectionSentence(sentence);
  }
  return [...problems];
}

/** "Depends on:" followed by one id a line reads as if each line had the label. */
function joinLabelledLists(lines: string[]): string[] {
  let label = '';
  return lines.map((line) => {
    if (label && /^[\w-]{0,12}\d/.test(line)) return `${label} ${line.split(/[:—] | - /, 1)[0]}`;
    label = WAIT_LABEL.exec(line)?.[0] === line ? line : '';
    return line;
  });
}
