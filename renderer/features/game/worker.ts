import { type Failure, packError } from '../../../src/transport/messages.ts';
import { type Report, Runner } from './runner.ts';

export type RunnerMethod = Exclude<keyof Runner, 'report'>;

export interface RunnerCall {
  id: number;
  method: RunnerMethod;
  args: unknown[];
}

export type RunnerMessage = { id: number; value?: unknown; failure?: Failure } | { report: Report };

const runner = new Runner();
/** A message comes back at once, where a timer that sets itself is held for 4 ms. */
const later = new MessageChannel();
let isDue = false;

const answer = (message: RunnerMessage) => postMessage(message);

function reportSoon(): void {
  if (!isDue) later.port2.postMessage(undefined);
  isDue = true;
}

later.port1.onmessage = () => {
  isDue = false;
  const report = runner.report();
  answer({ report });
  if (report.replayed !== undefined) reportSoon();
};

addEventListener('message', ({ data: { id, method, args } }: MessageEvent<RunnerCall>) => {
  try {
    answer({ id, value: Reflect.apply(runner[method], runner, args) });
  } catch (error) {
    answer({ id, failure: packError(error) });
  }
  reportSoon();
});
