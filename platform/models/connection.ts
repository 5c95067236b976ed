import { hasCode, readErrorMessage } from '../errors.js';
import { oneLine } from '../text/plain-text.js';
import { type HttpFailure, readFailure } from './http-failure.js';
import { type Environment, ModelError, type ModelSettings, type Usage } from './model.js';
import { chooseProxy, type ProxyChoice } from './proxy.js';

const CONNECT_TIMEOUT_MS = 4000;
const CHECK_TIMEOUT_SECONDS = 10;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const DROPPED_CONNECTION = ['UND_ERR_SOCKET', 'ECONNRESET', 'EPIPE'];
/** An error that arrives inside a 200 stream has only its wording to go by. */
const OVERLOAD = /overloaded|rate.limit/i;

/** One server, as a provider describes it. */
export interface Endpoint {
  baseURL: string;
  /** For messages, such as `Ollama at http://127.0.0.1:11434`. */
  label: string;
  /** What to do when nothing answers there. */
  advice: string;
  /** Sent in place of the client's own, to which the clients add keys and headers from `process.env`. */
  headers: Record<string, string>;
  /** Takes the key and the like out of what the server says, since some quote them. */
  hideSecrets?: (text: string) => string;
  /** The error for an answer that is not a success. */
  explain(failure: HttpFailure): ModelError;
}

interface Call {
  endpoint: Endpoint;
  settings: ModelSettings;
  env: Environment;
  signal?: AbortSignal;
  /** What the call has consumed so far, for when it fails midway. */
  usage?: () => Usage | undefined;
}

/** Gives `work` a fetch that is bound by the tier's time limit and by the signal, and turns each failure into a `ModelError`. */
export async function withConnection<T>(call: Call, work: (send: typeof fetch) => Promise<T>): Promise<T> {
  const { endpoint, settings, signal } = call;
  const proxy = chooseProxy(new URL(endpoint.baseURL), call.env);
  const undici = await import('undici');
  const dispatcher = new undici.EnvHttpProxyAgent({
    // For a setting that is left out, undici would read the worker's own variables.
    httpProxy: proxy?.address ?? '',
    httpsProxy: proxy?.address ?? '',
    noProxy: proxy?.exceptions ?? '',
    // Most proxies open a tunnel for HTTPS only.
    proxyTunnel: false,
    connectTimeout: CONNECT_TIMEOUT_MS,
    // Node's own fetch gives up after 300 s without headers, which a queued or loading model exceeds.
    factory: (origin, options: object) => new undici.Pool(origin, { ...options, headersTimeout: 0, bodyTimeout: 0 }),
  });
  const deadline = AbortSignal.timeout(Math.min(Math.ceil(settings.timeout_seconds * 1000), LONGEST_TIMER_MS));
  const stop = signal ? AbortSignal.any([signal, deadline]) : deadline;
  // The clients wrap or reword whatever their fetch throws, so the explanation is kept here.
  let explained: ModelError | undefined;

  const send: typeof fetch = async (url, init) => {
    const response = await undici
      .fetch(url instanceof Request ? url.url : url, {
        method: init?.method?.toUpperCase(),
        body: typeof init?.body === 'string' ? init.body : undefined,
        headers: { 'content-type': 'application/json', 'user-agent': 'sentinel', ...endpoint.headers },
        // A redirect would carry the code and the key to an address that nobody chose.
        redirect: 'manual',
        signal: stop,
        dispatcher,
      })
      .catch((error: unknown) => {
        throw (explained = connectionError(endpoint, proxy, error));
      });
    const body = response.body as ConstructorParameters<typeof Response>[0];
    const answer = new Response(body, { status: response.status, headers: [...response.headers] });
    if (!answer.ok) throw (explained = endpoint.explain(await readFailure(answer, endpoint.hideSecrets)));
    return answer;
  };

  try {
    return await work(send);
  } catch (error) {
    signal?.throwIfAborted();
    const usage = call.usage?.();
    if (deadline.aborted) {
      const limit = `${settings.timeout_seconds} s (${settings.configKey}.timeout_seconds)`;
      throw new ModelError('timeout', `${endpoint.label} did not finish its reply within ${limit}.`, { usage });
    }
    if (explained) throw explained;
    if (error instanceof ModelError) throw error;
    const cause = describeCause(error);
    const isOverload = OVERLOAD.test(cause);
    throw new ModelError('transient', `${endpoint.label} broke off its reply: ${cause}`, { usage, isOverload });
  } finally {
    await dispatcher.destroy();
  }
}

export function withProbeTimeout(settings: ModelSettings): ModelSettings {
  return { ...settings, timeout_seconds: Math.min(settings.timeout_seconds, CHECK_TIMEOUT_SECONDS) };
}

/** Runs a provider's probe with a short time limit, and returns its complaint. */
export async function runProbe(
  settings: ModelSettings,
  probe: (settings: ModelSettings) => Promise<string | undefined>,
): Promise<string | undefined> {
  try {
    return await probe(withProbeTimeout(settings));
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    return error.kind === 'timeout' ? `The server for ${settings.configKey} is not answering.` : error.message;
  }
}

export function isJson(response: Response): boolean {
  return response.headers.get('content-type')?.includes('application/json') ?? false;
}

function connectionError({ label, advice }: Endpoint, proxy: ProxyChoice | undefined, error: unknown): ModelError {
  const route = proxy ? ` Calls go through the proxy in ${proxy.variable}, unless NO_PROXY names the host.` : '';
  return error instanceof Error && hasCode(error.cause, ...DROPPED_CONNECTION)
    ? new ModelError('transient', `${label} closed the connection without answering.${route}`)
    : new ModelError('unavailable', `${label} is unreachable (${describeCause(error)}). ${advice}${route}`);
}

function describeCause(error: unknown): string {
  const cause = error instanceof Error ? (error.cause ?? error) : error;
  const message = oneLine(readErrorMessage(cause instanceof AggregateError ? cause.errors[0] : cause), 300);
  return message === 'bad port' ? 'HTTP clients refuse this port, which another protocol has' : message;
}
