// The kinds of value that settings share.
import * as z from 'zod';
import { EFFORTS, THINK_LEVELS } from '../models/model.js';

// Timers overflow beyond about 24 days; a week is more than any command needs.
export const seconds = z.number().positive().max(604_800);
export const count = z.int().min(0);
export const dollars = z.number().min(0);
export const text = z.string().trim().min(1);
export const pathPatterns = z.array(text).default([]);

/** What a tier and a reviewer may both say of their model. */
export const modelKeys = {
  host: text.optional(),
  api_key_env: z
    .string()
    .regex(/^[A-Za-z_]\w*$/, 'expected the name of an environment variable, not the key itself')
    .optional(),
  queue: text.max(200).optional(),
  context_tokens: z.int().min(1024).optional(),
  effort: z.enum(EFFORTS).optional(),
  think: z.literal([true, false, ...THINK_LEVELS]).optional(),
  price: z.strictObject({ input: dollars, output: dollars }).optional(),
};

export function isInsideRepository(file: string): boolean {
  return !/^[/~]|(^|\/)(\.\.|\.git)(\/|$)/i.test(file);
}
