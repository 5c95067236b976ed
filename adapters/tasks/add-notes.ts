import type { Impact } from '../../core/cascade/impacts.js';
import { insertNotes } from '../../core/cascade/insert-notes.js';
import { noteText, type NoteSource } from '../../core/cascade/note.js';
import type { Encoding } from '../../core/text-encoding.js';
import { rewriteTaskFile } from './rewrite-task-file.js';

export interface CascadeNotes extends NoteSource {
  file: string;
  lock: string;
  impacts: Impact[];
}

/** Writes a note under each affected task. Returns the keys of the tasks that now carry it. */
export async function addCascadeNotes({ file, lock, impacts, ...source }: CascadeNotes): Promise<string[]> {
  if (impacts.length === 0) return [];
  const { noted } = await rewriteTaskFile({ file, lock, failure: 'the cascade notes could not be added' }, (read) => {
    const notes = new Map(impacts.map((impact) => [impact.task, fitting(noteText(impact, source), read.encoding)]));
    return insertNotes(read.text, notes);
  });
  return noted;
}

/** A file in a legacy code page gets plain ASCII, which all of them share. */
function fitting(note: string, encoding: Encoding): string {
  return encoding === 'latin1' ? note.replace('⚠️ ', '').replace(/\P{ASCII}/gu, '?') : note;
}
