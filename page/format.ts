export function duration(seconds: number): string {
  if (seconds < 9.95) return `${seconds.toFixed(1)} s`;
  return coarseDuration(Math.round(seconds));
}

export function coarseDuration(seconds: number): string {
  if (seconds < 60) return `${Math.floor(seconds)} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min`;
  if (seconds < 48 * 3600) return `${Math.floor(seconds / 3600)} h`;
  return `${Math.floor(seconds / 86_400)} days`;
}

/** Rounds down, so that 100% means all of them. */
export function percent(part: number, whole: number): string {
  return whole === 0 ? '–' : `${Math.floor((100 * part) / whole)}%`;
}

export function tierLabel(name: string): string {
  return name.replace(/^tier/, 'Tier ');
}

/** `rolled_back` becomes `Rolled back`. It is for sentinel's own words, never for a user's name or path. */
export function words(name: string): string {
  return name
    .toLowerCase()
    .replaceAll('_', ' ')
    .replace(/^./, (first) => first.toUpperCase());
}
