import { pathMatcher } from '../path-patterns.js';

/** Whether any of a task's `names` (files, folders, globs, bare file names) stands for `file`. */
export function namesFile(names: string[], file: string): boolean {
  const path = normalName(file);
  return names.some((name) => nameMatcher(normalName(name))(path));
}

export function normalName(name: string): string {
  return name
    .normalize()
    .replaceAll('\\', '/')
    .replace(/^(?:\.?\/)+/, '');
}

export function isGlob(name: string): boolean {
  return /[*?]|\{.*,.*\}/.test(name);
}

/** Both the name and the paths must be in their normal form. */
export function nameMatcher(name: string): (path: string) => boolean {
  // Brackets are literal: app/[id]/page.tsx is one file.
  if (isGlob(name)) return pathMatcher([name.replace(/[()[\]]/g, '\\$&')]);
  const folder = name.endsWith('/') ? name : `${name}/`;
  const isBare = !name.includes('/');
  return (path) => path === name || path.startsWith(folder) || (isBare && path.endsWith(`/${name}`));
}
