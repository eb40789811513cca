import { useEffect, useState } from 'react';
import { InputError, messageOf } from '../../src/base/errors.ts';

interface Settled<T> {
  value?: T;
  problem?: string;
  /** False while the value shown is still that of the work before. */
  isCurrent: boolean;
}

/** The result of `work`, for a preview. Keep `work` in a `useCallback`. */
export function useOutcome<T>(work: () => Promise<T> | T): Settled<T> {
  const [done, setDone] = useState<{ work: unknown; value?: T; problem?: string }>();
  useEffect(() => {
    let isWanted = true;
    const problemOf = (error: unknown) =>
      error instanceof InputError ? error.reason : messageOf(error);
    void Promise.resolve()
      .then(work)
      .then(
        (value) => ({ value }),
        (error) => ({ problem: problemOf(error) }),
      )
      .then((outcome) => isWanted && setDone({ work, ...outcome }));
    return () => void (isWanted = false);
  }, [work]);
  return { value: done?.value, problem: done?.problem, isCurrent: done?.work === work };
}
