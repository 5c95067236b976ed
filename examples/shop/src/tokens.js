const LIFETIME_SECONDS = 3600;

export function issueToken(user, now) {
  return { user, expiresAt: now + LIFETIME_SECONDS };
}
