import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { ProvenFunction } from '../../features/proof/contract.js';
import type { Manifest, Patch } from '../../features/report/contract.js';
import { plural } from '../../platform/text/plain-text.js';
import { listSome } from '../../platform/text/wording.js';
import { type DiffFile, placeAbove, readDiff } from '../diff-lines.js';
import { toRunQuery } from '../route.js';
import { apiUrl, useLive } from '../server.js';
import { Loaded, Nothing, Prose } from './layout.js';
import { Output } from './output.js';
import { FunctionMark } from './proof.js';

const FIRST_LINES = 120;
const MORE_LINES = 2000;
const SIGNS = { added: '+', removed: '−', same: ' ', gap: '⋯' };

interface Props {
  run: Manifest;
  /** The task's change, the repair, or the number of an attempt. */
  of: 'task' | 'repair' | number;
}

/** Further files are fetched as the reader nears the end. */
export function RunDiff({ run, of }: Props) {
  const [pages, setPages] = useState(1);
  return (
    <>
      {Array.from({ length: pages }, (_, at) => (
        <DiffPage
          key={at}
          run={run}
          of={of}
          page={at + 1}
          onMore={at + 1 === pages ? () => setPages(pages + 1) : undefined}
        />
      ))}
    </>
  );
}

function DiffPage({ run, of, page, onMore }: Props & { page: number; onMore?: () => void }) {
  const url = apiUrl('patch', { ...toRunQuery(run), of: String(of), page: String(page) });
  const live = useLive<Patch>(url, `${run.timestamp} ${run.tree} ${run.task_change.files.length}`);
  return (
    <Loaded live={live}>
      {({ text, files, pages, cut, source, problem }) => (
        <>
          {files === 0 && (
            <Nothing>
              <Prose text={problem ?? 'There is no change to show.'} />
            </Nothing>
          )}
          {text && <Diff text={text} functions={of === 'task' ? run.proof?.functions : undefined} />}
          {cut.length > 0 && (
            <p class="muted">
              Only the beginning of {listSome(cut)} is shown. For all of it, see <code>{source}</code>.
            </p>
          )}
          {onMore && page < pages && <More text={`Show more of the ${plural(files, 'file')}`} onMore={onMore} />}
        </>
      )}
    </Loaded>
  );
}

/** Presses itself when it comes near. */
function More({ text, onMore }: { text: string; onMore: () => void }) {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const observer = new IntersectionObserver((seen) => seen.some((each) => each.isIntersecting) && onMore(), {
      rootMargin: '0px 0px 200%',
    });
    if (button.current) observer.observe(button.current);
    return () => observer.disconnect();
  }, []);
  return (
    <button ref={button} onClick={onMore}>
      {text}
    </button>
  );
}

export function Diff({ text, functions }: { text: string; functions?: ProvenFunction[] }) {
  const files = useMemo(() => readDiff(text), [text]);
  // The same elements are not drawn again, so a further page costs no more than the first.
  return useMemo(() => {
    if (!files) return <Output text={text} />;
    const findFunctions = (name: string) => functions?.filter(({ file }) => file === name) ?? [];
    return (
      <>
        {files.map((file) => (
          <FileDiff key={file.name} {...file} functions={findFunctions(file.name)} />
        ))}
      </>
    );
  }, [files, text, functions]);
}

function FileDiff({ name, remark, lines, functions }: DiffFile & { functions: ProvenFunction[] }) {
  const [most, setMost] = useState(FIRST_LINES);
  const shown = lines.slice(0, most);
  const marks = placeAbove(lines, functions);
  const count = (wanted: string) => lines.filter(({ kind }) => kind === wanted).length;
  return (
    <figure class="diff">
      <figcaption>
        <span>{name}</span>
        <span class="muted">{remark}</span>
        <span class="good">+{count('added')}</span>
        <span class="bad">−{count('removed')}</span>
      </figcaption>
      {shown.map(({ kind, before, after, tokens }, at) => (
        <>
          {marks.get(at)?.map((each) => (
            <FunctionMark {...each} />
          ))}
          <div class={`line ${kind}`}>
            <span class="number">{before}</span>
            <span class="number">{after}</span>
            <span class="sign">{SIGNS[kind]}</span>
            <span>
              {tokens.map(({ text, className }) => (className ? <span class={className}>{text}</span> : text))}
            </span>
          </div>
        </>
      ))}
      {shown.length < lines.length && (
        <button onClick={() => setMost(most + MORE_LINES)}>
          Show {plural(Math.min(MORE_LINES, lines.length - most), 'more line')}
        </button>
      )}
    </figure>
  );
}
