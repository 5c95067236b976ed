// An answer that is not a success, read the same way for every provider.
import { oneLine } from '../text/plain-text.js';

export interface HttpFailure {
  status: number;
  /** The server's message, on one line. */
  message: string;
  body: string;
  retryAfterMs?: number;
  isOverload?: boolean;
}

export function isTransientStatus(status: number): boolean {
  return status >= 500 || [408, 409, 429].includes(status);
}

/** `hide` sees the message before it is shortened, which could leave half a secret. */
export async function readFailure(response: Response, hide = (text: string) => text): Promise<HttpFailure> {
  const { status, headers } = response;
  const body = await response.text();
  const said = findErrorMessage(body);
  // A 503 that is no API's error is a proxy's page about a server that it cannot reach.
  const isOverload = status === 429 || status === 529 || (status === 503 && said !== undefined);
  const message = oneLine(hide(said ?? body), 300) || `HTTP ${status}`;
  return { status, message, body, isOverload, retryAfterMs: readRetryAfterMs(headers) };
}

function findErrorMessage(body: string): string | undefined {
  try {
    const answer: { error?: string | { message?: unknown }; message?: unknown } = JSON.parse(body);
    const message = typeof answer.error === 'string' ? answer.error : (answer.error ?? answer).message;
    return typeof message === 'string' ? message : undefined;
  } catch {
    return undefined;
  }
}

/** `retry-after` is either seconds or a date. */
function readRetryAfterMs(headers: Headers): number | undefined {
  const value = headers.get('retry-after');
  if (!value) return undefined;
  const delayMs = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return Number.isNaN(delayMs) ? undefined : Math.max(0, delayMs);
}
