import { type Failure, packError, unpackError } from '../src/transport/messages.ts';

/** Long work that has a worker to itself, and so is cancelled by ending the worker. */
type Job<Request, Progress, Result> = (
  request: Request,
  onProgress: (progress: Progress) => void,
) => Result;

type Reply<Progress, Result> = { progress: Progress } | { result: Result } | { failure: Failure };

/** The worker's side. */
export function serveJob<Request, Progress, Result>(job: Job<Request, Progress, Result>): void {
  const reply = (message: Reply<Progress, Result>) => postMessage(message);
  addEventListener('message', ({ data }: MessageEvent<Request>) => {
    try {
      reply({ result: job(data, (progress) => reply({ progress })) });
    } catch (error) {
      reply({ failure: packError(error) });
    }
  });
}

/** The page's side. The worker ends with its job, or when `signal` aborts. */
export function runJob<Request, Progress, Result>(
  worker: Worker,
  request: Request,
  onProgress: (progress: Progress) => void,
  signal: AbortSignal,
): Promise<Result> {
  return new Promise<Result>((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.addEventListener('error', ({ message }) =>
      reject(new Error(message || 'the work could not be started')),
    );
    worker.addEventListener('message', ({ data }: MessageEvent<Reply<Progress, Result>>) => {
      if (signal.aborted) return;
      if ('progress' in data) onProgress(data.progress);
      else if ('result' in data) resolve(data.result);
      else reject(unpackError(data.failure));
    });
    worker.postMessage(request, []);
  }).finally(() => worker.terminate());
}
