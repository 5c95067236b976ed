// The steps of a run or a review, and what its commands printed.
import type { Course, Log, RunKey } from '../../features/report/contract.js';
import { plural } from '../../platform/text/plain-text.js';
import { toRunQuery } from '../route.js';
import { apiUrl, useLive } from '../server.js';
import { Fold, Loaded, Section } from './layout.js';
import { Output } from './output.js';

export function StepsAndLogs({ run, progress, logs, activity }: Course & { run: RunKey }) {
  if (progress.length + logs.length === 0) return null;
  return (
    <Section title="Steps and logs" aside={<code>{run.run_id}</code>}>
      <div class="card padded folds">
        {progress.length > 0 && (
          <Fold summary={plural(progress.length, 'step')} startsOpen={activity !== null}>
            <ol class="steps">
              {progress.map(({ at, kind, text }) => (
                <li>
                  <time dateTime={at}>{new Date(at).toLocaleTimeString()}</time>
                  <span class={kind}>{text}</span>
                </li>
              ))}
            </ol>
          </Fold>
        )}
        {logs.map((name) => (
          <Fold key={name} summary={name}>
            <LogText run={run} name={name} version={progress.at(-1)?.at ?? ''} />
          </Fold>
        ))}
      </div>
    </Section>
  );
}

function LogText({ run, name, version }: { run: RunKey; name: string; version: string }) {
  return (
    <Loaded live={useLive<Log>(apiUrl('log', { ...toRunQuery(run), name }), version)}>
      {({ text, file, is_cut: isCut }) => (
        <>
          <Output text={text || 'It printed nothing.'} />
          {isCut && (
            <p class="muted">
              This is only the end of <code>{file}</code>.
            </p>
          )}
        </>
      )}
    </Loaded>
  );
}
