import type { TimeDirection } from '../debug/cursor.ts';
import type { Symbols } from '../machines/symbols.ts';
import type { Recorder } from './recorder.ts';

export type LineStride = 'into' | 'over' | 'out';

/** In cycles. Most steps are short, and to hear every instruction is slow. */
const FIRST_REACH = 64;
const GROWTH = 8;

/** The cycles at which a new line is begun, no deeper in calls than `deepest`. */
function linesBegun(recorder: Recorder, symbols: Symbols, [from, to]: number[], deepest: number) {
  const { machine } = recorder;
  const keys = new Map<number, string>();
  const cycles: number[] = [];
  let last: string | undefined;
  recorder.listen(from, to, {
    instruction(at) {
      let key = keys.get(at);
      if (key === undefined) {
        const line = symbols.lineAt(at);
        // In a game without source, each instruction is a line. A library's are passed over.
        const hasSource = symbols.table.lines.length > 0;
        keys.set(at, (key = line ? `${line.line} ${line.file}` : hasSource ? '' : String(at)));
      }
      if (machine.depth > deepest || !key) last ??= key;
      else {
        if (last !== undefined && key !== last) cycles.push(machine.cycle);
        last = key;
      }
    },
  });
  return cycles;
}

/** The cycle at which a step from the present ends. It goes no further than `limit`, in the frame. */
export function stepLines(
  recorder: Recorder,
  symbols: Symbols,
  stepSize: LineStride,
  direction: TimeDirection,
  limit: number,
): number {
  const { cycle: now, depth } = recorder.machine;
  const deepest = { into: Infinity, over: depth, out: depth - 1 }[stepSize];
  for (let reach = FIRST_REACH; ; reach *= GROWTH) {
    const far = direction > 0 ? Math.min(now + reach, limit) : Math.max(now - reach, limit);
    const cycles = linesBegun(recorder, symbols, direction > 0 ? [now, far] : [far, now], deepest);
    const found = direction > 0 ? cycles[0] : cycles.at(-1);
    if (found !== undefined || far === limit) return found ?? limit;
  }
}
