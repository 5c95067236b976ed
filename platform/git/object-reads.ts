// An object's id fixes its content. A run's steps ask about the same few objects, and each git costs a process.
import { gitBytes, type GitPlace } from './git.js';

const MOST_ANSWERS = 32;
const MOST_ANSWER_BYTES = 256 * 1024;
const OBJECT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;

const answers = new Map<string, Buffer>();

/**
 * Runs a command whose output depends on the objects alone, which follow `args`, or with `isBatch` are its input.
 * A recent answer is given again, unless an object goes by a name, since that may have moved.
 */
export async function readObjects(place: GitPlace, args: string[], objects: string[], { isBatch = false } = {}) {
  const key = [place.root, ...args, ...objects].join('\0');
  const known = answers.get(key);
  if (known) return known;
  const answer = await (isBatch
    ? gitBytes(place, args, { input: objects.map((object) => `${object}\n`).join('') })
    : gitBytes(place, [...args, ...objects]));
  // A batch does not fail for an object that is not there, and it may yet arrive.
  const isLasting = objects.every((object) => OBJECT_ID.test(object)) && !(isBatch && answer.includes(' missing\n'));
  if (isLasting && key.length + answer.length <= MOST_ANSWER_BYTES) {
    answers.set(key, answer);
    for (const old of [...answers.keys()].slice(0, -MOST_ANSWERS)) answers.delete(old);
  }
  return answer;
}
