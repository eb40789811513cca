import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import type { SourcePlace } from '../../../machines/symbols.ts';
import { type Answers, callsIn, sizeOf, type Trial } from '../../../verify/routine.ts';

/** As in driver.c. */
const [LISTED, AS_BEFORE] = [-1, -2];
const [COLLIDES, HAS_MASK] = [1 << 16, 1 << 17];

const KEPT_STDERR = 1 << 20;
const ASAN_OPTIONS =
  'halt_on_error=0:detect_leaks=0:handle_abort=1:handle_sigill=1:redzone=256:verify_asan_link_order=0:print_legend=0';

/** A bad access or a signal, during the call of this number. */
export interface SanitizerReport {
  call: number;
  place?: SourcePlace;
  /** The sanitizer's word for it, such as "SEGV" or "heap-buffer-overflow". None for an index. */
  cause?: string;
}

export interface DriverRun {
  /** Absent unless every call was answered. */
  answers?: Answers[];
  answered: number;
  hasHung: boolean;
  faults: SanitizerReport[];
  /** What `tileprobe_tell` said. */
  told: Map<string, [number, number]>;
}

function* questions(cellCount: number, trials: Trial[]): Generator<Int32Array> {
  yield Int32Array.of(cellCount);
  for (const [at, { table, area, given }] of trials.entries()) {
    const isNew = table !== trials[at - 1]?.table;
    const cells = ArrayBuffer.isView(table)
      ? [isNew ? LISTED : AS_BEFORE, 0, 0]
      : [table.fill, table.except?.cell ?? -1, table.except?.byte ?? 0];
    const [a, b, way = a < 0 ? 0 : a > 0 ? 1 : b < 0 ? 2 : 3] = given;
    yield Int32Array.of(...cells, area.x, area.y, area.width, area.height, a, b, way);
    if (isNew && ArrayBuffer.isView(table)) yield Int32Array.from(table);
  }
}

function answersIn(words: Int32Array, trials: Trial[]): Answers[] {
  const hasMasks = words.every((word) => word & HAS_MASK);
  let end = 0;
  return trials.map(({ area }) => {
    const own = words.subarray(end, (end += sizeOf(area)));
    const collides = new Uint8Array(own.map((word) => Number((word & COLLIDES) !== 0)));
    return hasMasks ? { collides, fieldMasks: new Uint16Array(own) } : { collides };
  });
}

function faultsIn(stderr: string, isOwn: (file: string) => boolean): SanitizerReport[] {
  const reports = [
    ...stderr.matchAll(/^tileprobe: call (\d+) 0$([^]*?)(?=^tileprobe: |(?![^]))/gm),
  ];
  return reports.map(([, call, report]) => {
    const frames = [
      ...report.matchAll(/^ +#\d+ \S+ in \S+(?:\(.*?\))? (.+?):(\d+)(?::\d+)?\r?$/gm),
    ];
    const frame = frames.find(([, file]) => isOwn(file));
    return {
      call: Number(call),
      place: frame && { file: frame[1], line: Number(frame[2]) },
      cause: /AddressSanitizer: ([\w-]+)/.exec(report)?.[1],
    };
  });
}

export interface DriverOptions {
  cellCount: number;
  /** How many seconds it may be silent. */
  timeout: number;
  isOwn(file: string): boolean;
  onProgress?(done: number): void;
  signal?: AbortSignal;
}

export async function runRoutine(
  program: string,
  trials: Trial[],
  options: DriverOptions,
): Promise<DriverRun> {
  const { cellCount, timeout, isOwn, onProgress, signal } = options;
  const cwd = dirname(program);
  await writeFile(
    join(cwd, 'questions'),
    Buffer.concat([...questions(cellCount, trials)].map(({ buffer }) => new Uint8Array(buffer))),
  );
  const child = spawn(program, ['questions'], {
    cwd,
    signal,
    killSignal: 'SIGKILL',
    env: { ...process.env, ASAN_OPTIONS },
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    windowsHide: true,
  });
  const words = new Int32Array(callsIn(trials));
  let [stderr, filled, hasHung] = ['', 0, false];
  // The sanitizer answers an abort with the line in hand. A second signal cannot be caught.
  const silence = setInterval(() => {
    child.kill(hasHung ? 'SIGKILL' : 'SIGABRT');
    hasHung = true;
  }, timeout * 1000);
  const stop = () => child.kill('SIGKILL');
  process.on('exit', stop);
  child.stderr!.setEncoding('utf8').on('data', (text) => {
    if (stderr.length < KEPT_STDERR) stderr += text;
  });
  (child.stdio[3] as Readable).on('data', (bytes: Buffer) => {
    filled += bytes.copy(new Uint8Array(words.buffer), filled);
    silence.refresh();
    onProgress?.(filled / words.byteLength);
  });
  try {
    await once(child, 'close');
  } finally {
    clearInterval(silence);
    process.off('exit', stop);
  }
  const told = [...stderr.matchAll(/^tileprobe: (.+) (\d+) (\d+)\r?$/gm)];
  const isWhole = filled === words.byteLength && child.exitCode === 0;
  return {
    answers: isWhole ? answersIn(words, trials) : undefined,
    answered: filled >> 2,
    hasHung,
    faults: faultsIn(stderr, isOwn),
    told: new Map(told.map(([, what, a, b]) => [what, [Number(a), Number(b)]])),
  };
}
