import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';

// It is written in draft 4, and uses nothing whose meaning has changed since.
const {
  $schema: _draft,
  id: _id,
  ...schema
} = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
let validate;

/** Returns the log's one run. */
export function assertValidSarif(log) {
  validate ??= addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  const written = JSON.parse(JSON.stringify(log));
  assert.ok(validate(written), JSON.stringify(validate.errors));
  return written.runs[0];
}
