import { InputError } from '../base/errors.ts';
import { counted } from '../base/words.ts';
import { decodeText, encodeText } from '../formats/text.ts';
import { readIfPresent } from '../host/read-input.ts';
import { writeSafely } from '../host/safe-write.ts';
import { requireKind } from '../level/kinds.ts';
import type { Level } from '../level/level.ts';
import { maskText } from '../level/playfield-rules.ts';
import {
  circumstancesOf,
  type Disagreement,
  hasFaults,
  nameOfDisagreement,
  summaryOf,
  type VerifyReport,
} from '../verify/report.ts';

const SHOWN = 5;
const SAVED_KEYS = ['probes', 'walls', 'tileSize', 'reads'] as const;

function masksOf({ expectedFieldMask: expected, actualFieldMask: actual }: Disagreement): string {
  if (expected === undefined || actual === undefined || expected === actual) return '';
  return `; fieldMask is ${maskText(actual)}, not ${maskText(expected)}: bits ${maskText(actual ^ expected)} differ`;
}

function listingOf(report: VerifyReport): string[] {
  const { source, outsideReads = [] } = report;
  if (!source || !hasFaults(report)) return [];
  const lines = source.lines.map((text, at) => {
    const number = source.line + at;
    const readsOutside = outsideReads.some(
      ({ file, line }) => file === source.file && line === number,
    );
    return `${readsOutside ? '>' : ' '}${String(number).padStart(5)}  ${text}`.trimEnd();
  });
  return [`${source.file}:`, ...lines];
}

export function reportText(report: VerifyReport): string {
  const { passesThrough, stopsEarly, first, explanation } = report;
  const kinds = [
    `  passes through: ${counted(passesThrough, 'test')} where only the rules collide`,
    `  stops early:    ${counted(stopsEarly, 'test')} where only the routine does`,
  ];
  const examples = first
    .slice(0, SHOWN)
    .map(
      (each) =>
        `  ${each.x},${each.y} ${circumstancesOf(each)}: ${nameOfDisagreement(each)}${masksOf(each)}`,
    );
  return [
    [`${summaryOf(report)}.`, ...(first.length > 0 ? kinds : [])],
    explanation.length > 0 ? ['The routine:', ...explanation.map((line) => `  ${line}`)] : [],
    first.length > 0 ? ['The first:', ...examples] : [],
    listingOf(report),
  ]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

export function adviceOnRules(savedAs?: string): string {
  return savedAs
    ? `To see what those rules allow, run "tileprobe check" with --rules ${savedAs}.`
    : 'To keep these as rules, add --save-rules FILE.';
}

function holdsOnlySavedRules(bytes: Uint8Array): boolean {
  try {
    const keys = Object.keys(JSON.parse(decodeText(bytes))).filter((key) => key !== 'wallColours');
    return String(keys) === String(SAVED_KEYS);
  } catch {
    return bytes.length === 0;
  }
}

/** Replaces only a file that it wrote itself: a slip of the shell must not cost a level. */
export async function saveRules(path: string, level: Level, report: VerifyReport): Promise<void> {
  const refuse = (reason: string) => new InputError(`was not written: ${reason}`, { file: path });
  const maze = requireKind(level, 'maze', '--save-rules');
  if (!report.observedRules && report.disagreements > 0) {
    throw refuse('no rules describe this routine');
  }
  const existing = readIfPresent(path);
  if (existing && !holdsOnlySavedRules(existing)) throw refuse('it holds other work');
  const rules = { ...maze.rules, ...report.observedRules };
  const keys = [...SAVED_KEYS, ...(rules.reads === 'pixels' ? (['wallColours'] as const) : [])];
  const lines = keys.map((key) => `  "${key}": ${JSON.stringify(rules[key])}`);
  await writeSafely(path, encodeText(`{\n${lines.join(',\n')}\n}\n`), {
    expected: existing ?? null,
  });
}
