// The example's stand-in for a model. It knows the one repair that T003 needs, and nothing else.
import { readFileSync, writeFileSync } from 'node:fs';

const source = readFileSync('src/loans.js', 'utf8');
const repaired = source
  .replace('(lentOn)', '(lentOn, renewals = 0)')
  .replace('+ LOAN_DAYS', '+ LOAN_DAYS * (1 + renewals)');
writeFileSync('src/loans.js', repaired);
console.log('dueDay ignored renewals, so it now takes their number as an optional parameter.');
