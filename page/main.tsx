// The frame around every view.
import { render } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Session } from '../features/report/contract.js';
import { Badge } from './parts/badge.js';
import { Contained, Problem } from './parts/layout.js';
import { Notices } from './parts/notices.js';
import { buildHref, useRoute, type Query } from './route.js';
import { apiUrl, logIn, useLive } from './server.js';
import { type Theme, useTheme } from './theme.js';
import { NowView } from './views/now.js';
import { ReviewView } from './views/review.js';
import { RunView } from './views/run.js';
import { RunsView } from './views/runs.js';
import { TrendsView } from './views/trends.js';

const MENU = { now: 'Now', runs: 'Runs', trends: 'Trends' };

function App() {
  const { view, query } = useRoute();
  const [theme, chooseTheme] = useTheme();
  const { data: session, isOffline, isLocked } = useLive<Session>(apiUrl('session'));
  const { project = '', waiting = 0 } = session ?? {};
  const otherTheme = theme === 'dark' ? 'light' : 'dark';
  const place = [view, query.task_id, query.run_id].join('/');
  const main = useRef<HTMLElement>(null);
  const shown = useRef(place + query.page);

  useEffect(() => {
    document.title = `${waiting > 0 ? `(${waiting}) ` : ''}${project && `${project} · `}Sentinel`;
  }, [project, waiting]);
  // As after any link, the keyboard goes on from the top of what it led to.
  useEffect(() => {
    if (shown.current === place + query.page) return;
    shown.current = place + query.page;
    if (!(document.activeElement instanceof HTMLInputElement)) main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [place, query.page]);

  return (
    <>
      <header class="bar">
        <div>
          <img src="icon.svg" alt="Sentinel" width="22" height="22" />
          <strong>{project}</strong>
          <nav aria-label="Views">
            {Object.entries(MENU).map(([name, text]) => (
              <a href={buildHref(name)} aria-current={name === view ? 'page' : undefined}>
                {text}
                {name === 'now' && waiting > 0 && <span class="count">{waiting}</span>}
              </a>
            ))}
          </nav>
          {isOffline ? <Badge tone="bad">Offline</Badge> : session && <span class="live">Live</span>}
          <button onClick={() => chooseTheme(otherTheme)}>{otherTheme === 'dark' ? 'Dark' : 'Light'} theme</button>
        </div>
      </header>
      <main ref={main} tabIndex={-1}>
        {isOffline && (
          <Problem>
            The dashboard's server does not answer, so this may be out of date. <code>sentinel dashboard</code> starts
            it again.
          </Problem>
        )}
        <Contained key={place}>{isLocked ? <Locked /> : <View view={view} query={query} theme={theme} />}</Contained>
      </main>
      <Notices />
    </>
  );
}

function View({ view, query, theme }: { view: string; query: Query; theme: Theme }) {
  if (view === 'runs') return <RunsView query={query} />;
  if (view === 'run') return <RunView query={query} />;
  if (view === 'review') return <ReviewView query={query} />;
  if (view === 'trends') return <TrendsView query={query} theme={theme} />;
  return <NowView />;
}

function Locked() {
  return (
    <div class="card welcome">
      <h1>Open the link that was printed</h1>
      <p class="muted">
        <code>sentinel dashboard</code> prints a link with a key, which lets this browser in. Each start has a new key.
      </p>
    </div>
  );
}

// A new link that is pasted into an open tab changes only the fragment.
addEventListener('hashchange', () => void logIn());
await logIn();
render(<App />, document.getElementById('app') ?? document.body);
