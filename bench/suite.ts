import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import which from 'which';

export interface Figure {
  work: string;
  /** With its unit, as it should be read. */
  result: string;
  goal?: string;
  met?: boolean;
}

/** The default export of each file in suites/. `folder` is empty, and removed afterwards. */
export type Suite = (report: (figure: Figure) => void, folder: string) => Promise<void> | void;

export function percentile(samples: number[], fraction: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * fraction))];
}

export function ms(time: number): string {
  return `${time.toFixed(time < 20 ? 1 : 0)} ms`;
}

export function within(work: string, time: number, limit: number): Figure {
  return { work, result: ms(time), goal: `${limit} ms`, met: time <= limit };
}

/** The median time of `runs` calls, in milliseconds. */
export function timeCall(work: () => unknown, runs = 5): number {
  const times = Array.from({ length: runs }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return percentile(times, 0.5);
}

/** A whole process: its median time, and its peak memory in MB where GNU time can tell. */
export function timeProcess([command, ...args]: string[], folder: string, runs = 5) {
  const run = (program: string, programArgs: string[]) => {
    const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' };
    const done = spawnSync(program, programArgs, { cwd: folder, env, maxBuffer: 1 << 30 });
    // Status 1 only says that faults were found.
    if (done.status !== 0 && done.status !== 1) {
      throw new Error(`${command} ${args.join(' ')} failed: ${done.error ?? done.stderr}`);
    }
  };
  const time = timeCall(() => run(command, args), runs);
  const gnuTime = process.platform === 'linux' && which.sync('time', { nothrow: true });
  if (!gnuTime) return { time, megabytes: NaN };
  const peak = join(folder, 'peak-memory');
  run(gnuTime, ['-q', '-f', '%M', '-o', peak, command, ...args]);
  return { time, megabytes: Math.round(Number(readFileSync(peak, 'utf8')) / 1024) };
}

/** What this process holds. Garbage is collected first, since an earlier suite's would count against it. */
export function megabytesHeld(): number {
  setFlagsFromString('--expose-gc');
  // Buffers are freed a collection late.
  runInNewContext('gc(); gc();');
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 2 ** 20;
}
