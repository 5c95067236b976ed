import type { Impact } from '../../core/cascade/impacts.js';
import { insertNotes } from '../../core/cascade/insert-notes.js';
import { noteText, type NoteSource } from '../../core/cascade/note.js';
import { UserError } from '../../core/errors.js';
import { encodeText, type Encoding } from '../../core/text-encoding.js';
import { writeAtomically } from '../files/files.js';
import { withLock } from '../files/lock.js';
import { readTaskText } from './task-file.js';

export interface CascadeNotes extends NoteSource {
  file: string;
  lock: string;
  impacts: Impact[];
}

const ATTEMPTS = 10;

/** Writes a note under each affected task. Returns the keys of the tasks that now carry it. */
export async function addCascadeNotes({ file, lock, impacts, ...source }: CascadeNotes): Promise<string[]> {
  if (impacts.length === 0) return [];
  return withLock(lock, async () => {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const read = await readTaskText(file);
      const notes = new Map(impacts.map((impact) => [impact.task, fitting(noteText(impact, source), read.encoding)]));
      const { text, noted } = insertNotes(read.text, notes);
      if (text === read.text) return noted;
      // An editor takes no lock, and may have saved while the file was being parsed.
      if ((await readTaskText(file)).text !== read.text) continue;
      await writeAtomically(file, encodeText({ ...read, text }));
      return noted;
    }
    throw new UserError(`${file} keeps changing, so the cascade notes could not be added.`);
  });
}

/** A file in a legacy code page gets plain ASCII, which all of them share. */
function fitting(note: string, encoding: Encoding): string {
  return encoding === 'latin1' ? note.replace('⚠️ ', '').replace(/\P{ASCII}/gu, '?') : note;
}
