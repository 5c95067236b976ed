import { useEffect, useRef } from 'preact/hooks';
import { RUN_FILTERS, type RunList } from '../../features/report/contract.js';
import { plural } from '../../platform/text/plain-text.js';
import { words } from '../format.js';
import { Loaded, Nothing, Tabs } from '../parts/layout.js';
import { RunTable } from '../parts/run-table.js';
import { buildHref, type Query } from '../route.js';
import { apiUrl, useLive } from '../server.js';

export function RunsView({ query }: { query: Query }) {
  const { filter = 'all', search = '' } = query;
  const live = useLive<RunList>(apiUrl('runs', query));
  const hrefWith = (changes: Query) => buildHref('runs', { filter, ...(search && { search }), ...changes });
  const tabs = RUN_FILTERS.map((each) => ({
    text: each === 'failed' ? 'Did not pass' : words(each),
    href: hrefWith({ filter: each }),
    isCurrent: each === filter,
  }));
  // The address lags behind fast typing, so it fills the field only while nobody is in it.
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (field.current && field.current !== document.activeElement) field.current.value = search;
  }, [search]);
  return (
    <>
      <div class="headline">
        <h1>Runs</h1>
        <div class="tools">
          <input
            ref={field}
            type="search"
            aria-label="Search the runs"
            placeholder="Search by title, file, test or result"
            onInput={(event) => location.replace(hrefWith({ search: event.currentTarget.value }))}
          />
          <Tabs label="Filter" tabs={tabs} />
        </div>
      </div>
      <Loaded live={live}>
        {({ rows, total, page, pages }) =>
          total === 0 ? (
            <Nothing>{filter === 'all' && !search ? 'No runs yet.' : 'No run matches.'}</Nothing>
          ) : (
            <>
              <RunTable rows={rows} />
              <nav class="pager" aria-label="Pages">
                <span class="muted">
                  {plural(total, 'run')}, page {page} of {pages}
                </span>
                {page > 1 && <a href={hrefWith({ page: String(page - 1) })}>Newer</a>}
                {page < pages && <a href={hrefWith({ page: String(page + 1) })}>Older</a>}
              </nav>
            </>
          )
        }
      </Loaded>
    </>
  );
}
