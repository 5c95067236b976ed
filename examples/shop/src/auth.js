/** Whether a token may be used at the time `now`, in seconds. */
export function validateToken(token, now) {
  return Boolean(token.user) && now < token.expiresAt;
}
