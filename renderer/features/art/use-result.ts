import { useEffect, useState } from 'react';
import { messageOf } from '../../../src/level/errors.ts';

interface Result<T> {
  value?: T;
  problem?: string;
  /** True while `value` or `problem` is still that of earlier work. */
  stale: boolean;
}

/** Does `work` whenever it changes, and ignores answers that come too late. */
export function useResult<T>(work: () => Promise<T>): Result<T> {
  const [done, setDone] = useState<{ value?: T; problem?: string; work?: unknown }>({});
  useEffect(() => {
    let wanted = true;
    work().then(
      (value) => wanted && setDone({ value, work }),
      (error: unknown) => wanted && setDone({ problem: messageOf(error), work }),
    );
    return () => void (wanted = false);
  }, [work]);
  return { ...done, stale: done.work !== work };
}
