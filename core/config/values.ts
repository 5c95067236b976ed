// The kinds of value that settings share.
import { z } from 'zod';

// Timers overflow beyond about 24 days; a week is more than any command needs.
export const seconds = z.number().positive().max(604_800);
export const count = z.int().min(0);
export const dollars = z.number().min(0);
export const text = z.string().trim().min(1);
export const pathPatterns = z.array(text).default([]);

export function isInsideRepository(file: string): boolean {
  return !/^[/~]|(^|\/)(\.\.|\.git)(\/|$)/i.test(file);
}
