import { useCallback, useEffect, useRef } from 'react';
import type { Sliced, SliceOptions } from '../../../src/formats/art/slice.ts';
import { useOutcome } from '../../ui/use-outcome.ts';

function sliceIn(worker: Worker, options: SliceOptions): Promise<Sliced> {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', ({ data }) => {
      port1.close();
      if (data.sliced) resolve(data.sliced);
      else reject(new Error(data.problem));
    });
    port1.start();
    worker.postMessage(options, [port2]);
  });
}

/** Slices in a worker, since a large PNG takes seconds to unpack. */
export function useSliced(png: Uint8Array, options: SliceOptions) {
  const worker = useRef<Worker>(null);
  useEffect(() => {
    const started = new Worker(new URL('./slice-worker.ts', import.meta.url), { type: 'module' });
    started.postMessage(png, []);
    worker.current = started;
    return () => started.terminate();
  }, [png]);
  return useOutcome(useCallback(() => sliceIn(worker.current!, options), [options]));
}
