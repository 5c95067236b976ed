import { useLayoutEffect, useRef } from 'preact/hooks';

const NEAR_END_PX = 24;

/** With `followsEnd` it shows the end, also as the text grows, until the reader scrolls away. */
export function Output({ text, followsEnd = false }: { text: string; followsEnd?: boolean }) {
  const box = useRef<HTMLPreElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (followsEnd && isAtEnd.current) box.current?.scrollTo(0, box.current.scrollHeight);
  }, [text, followsEnd]);
  const notePlace = ({ scrollHeight, scrollTop, clientHeight }: HTMLElement) => {
    isAtEnd.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
  };
  return (
    <pre ref={box} class="output" tabIndex={0} onScroll={(event) => notePlace(event.currentTarget)}>
      {text}
    </pre>
  );
}
