// Says what came of a button. It stands outside the views, since an answered run's card is gone by then.
import { useEffect, useState } from 'preact/hooks';
import { Prose } from './layout.js';

interface Notice {
  text: string;
  isFailure?: boolean;
}

const SHOWN_MS = 8000;
let show: ((notice: Notice) => void) | undefined;

export function announce(notice: Notice): void {
  show?.(notice);
}

export function Notices() {
  const [notices, setNotices] = useState<Notice[]>([]);
  const dismiss = (notice: Notice) => setNotices((all) => all.filter((each) => each !== notice));
  useEffect(() => {
    show = (notice) => {
      setNotices((all) => [...all, notice]);
      if (!notice.isFailure) setTimeout(() => dismiss(notice), SHOWN_MS);
    };
  }, []);
  return (
    <div class="notices" role="status">
      {notices.map((notice) => (
        <p class={notice.isFailure ? 'card problem' : 'card'}>
          <span>
            <Prose text={notice.text} />
          </span>
          <button onClick={() => dismiss(notice)}>Dismiss</button>
        </p>
      ))}
    </div>
  );
}
