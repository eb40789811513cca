import { useCallback, useState } from 'react';

/** An element's size in screen pixels, which is 0 until it has been laid out, and the ref to give it. */
export function useSize() {
  const [size, setSize] = useState({ width: 0, height: 0 });
  const measure = useCallback((element: HTMLElement | null) => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize({ width: contentRect.width, height: contentRect.height }),
    );
    observer.observe(element!);
    return () => observer.disconnect();
  }, []);
  return [size, measure] as const;
}
