// The demo's stand-in for a model. It knows the one repair that examples/shop needs, and nothing else.
import { readFileSync, writeFileSync } from 'node:fs';

const source = readFileSync('src/auth.js', 'utf8');
const repaired = source
  .replace('(token, now)', '(token, now, graceSeconds = 0)')
  .replace('token.expiresAt;', 'token.expiresAt + graceSeconds;');
writeFileSync('src/auth.js', repaired);
console.log('validateToken ignored the grace period, so it now takes one as an optional parameter.');
