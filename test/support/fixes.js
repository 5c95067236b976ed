export const fixOf = (id, signature, more) => ({
  format_version: 1,
  id,
  created: '2026-01-01T00:00:00.000Z',
  signature,
  reason: 'A wrong bound.',
  patch: `@@ ${id}.py\n-wrong\n+right`,
  ...more,
});

export const idsOf = (fixes) => fixes.map(({ id }) => id);
