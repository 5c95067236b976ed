export type Impact = 'none' | 'compatible' | 'breaking';

export function worstOf(impacts: Impact[]): Impact {
  if (impacts.includes('breaking')) return 'breaking';
  return impacts.includes('compatible') ? 'compatible' : 'none';
}

export function impactOf({ breaks, differs }: { breaks: boolean; differs: boolean }): Impact {
  if (breaks) return 'breaking';
  return differs ? 'compatible' : 'none';
}
