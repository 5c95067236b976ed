import { dueDay } from './loans.js';

const CENTS_A_DAY = 20;

export function fineCents({ lentOn, renewals }, returnedOn) {
  return Math.max(0, returnedOn - dueDay(lentOn, renewals)) * CENTS_A_DAY;
}
