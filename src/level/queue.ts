export type Queue = <T>(work: () => Promise<T> | T) => Promise<T>;

/** Runs what it is given one at a time, in order. A failure does not hold up the next. */
export function createQueue(): Queue {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => {});
    return result;
  };
}
