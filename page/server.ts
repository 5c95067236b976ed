import { useEffect, useState } from 'preact/hooks';
import { type Reply, TOKEN_HEADER } from '../features/report/contract.js';

export interface Live<T> {
  data?: T;
  error?: string;
  /** The server does not answer at all. `data` is then the last that it said. */
  isOffline?: boolean;
  /** This browser has not been let in. */
  isLocked?: boolean;
}

const POLL_MS = 1500;
const HIDDEN_POLL_MS = 10_000;
const POLL_NOW = 'sentinel-poll';

const STORED_TOKEN = 'sentinel-token';

class Refusal extends Error {
  constructor(
    message: string,
    readonly isLocked: boolean,
  ) {
    super(message);
  }
}

async function fetchText(url: string, init?: RequestInit): Promise<string> {
  const headers = { [TOKEN_HEADER]: localStorage.getItem(STORED_TOKEN) ?? '' };
  const response = await fetch(url, { headers, ...init });
  if (response.ok) return response.text();
  const body = (await response.json().catch(() => ({}))) as { error?: string };
  throw new Refusal(body.error ?? `The server answered ${response.status}.`, response.status === 401);
}

/** Exchanges the key of a printed link, and takes it out of the address. */
export async function logIn(): Promise<void> {
  const key = /^#key=([\w-]*)/.exec(location.hash)?.[1];
  if (key === undefined) return;
  location.replace('#now');
  try {
    localStorage.setItem(
      STORED_TOKEN,
      await fetchText('api/login', { method: 'POST', headers: { [TOKEN_HEADER]: key } }),
    );
  } catch {
    // The next request says what is wrong.
  }
  document.dispatchEvent(new Event(POLL_NOW));
}

export function apiUrl(name: string, query: Record<string, string> = {}): string {
  return `api/${name}?${new URLSearchParams(query).toString()}`;
}

/** Asks again and again, and renders only when the answer differs. With a `version`, it asks once for each. */
export function useLive<T>(url: string, version?: string): Live<T> {
  const [live, setLive] = useState<Live<T>>({});
  useEffect(() => {
    let timer: number | undefined;
    let request: AbortController | undefined;
    let shown: string | undefined;
    const ask = async () => {
      clearTimeout(timer);
      request?.abort();
      const { signal } = (request = new AbortController());
      try {
        const text = await fetchText(url, { signal });
        if (text !== shown) setLive({ data: JSON.parse(text) as T });
        shown = text;
        if (version !== undefined) return;
      } catch (error) {
        if (signal.aborted) return;
        shown = undefined;
        setLive(({ data }) =>
          error instanceof Refusal ? { error: error.message, isLocked: error.isLocked } : { data, isOffline: true },
        );
      }
      timer = window.setTimeout(askNow, document.hidden ? HIDDEN_POLL_MS : POLL_MS);
    };
    const askNow = () => void ask();
    const events = version === undefined ? [POLL_NOW, 'visibilitychange'] : [];
    for (const event of events) document.addEventListener(event, askNow);
    askNow();
    return () => {
      clearTimeout(timer);
      request?.abort();
      for (const event of events) document.removeEventListener(event, askNow);
    };
  }, [url, version]);
  return live;
}

export async function act(name: 'signal' | 'stop' | 'resume', request: object): Promise<Reply> {
  try {
    const reply = await fetchText(apiUrl(name), { method: 'POST', body: JSON.stringify(request) });
    return JSON.parse(reply) as Reply;
  } catch (error) {
    throw error instanceof Refusal ? error : new Error('The dashboard did not answer. Is it still running?');
  } finally {
    document.dispatchEvent(new Event(POLL_NOW));
  }
}
