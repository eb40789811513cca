import { counted } from '../base/words.ts';
import {
  describeEffects,
  describeTally,
  type Fault,
  type Finding,
  foldFindings,
  tallyOf,
} from '../debug/finding.ts';
import { summariseMoves } from '../debug/moves.ts';

/** One level's check, to be printed. */
export interface CheckedLevel {
  file: string;
  reachable: number;
  cases: number;
  findings: Finding[];
  /** These three are the real game's. */
  complete?: boolean;
  states?: number;
  notes?: string[];
  /** `file:line:column`, or as much of it as is known. */
  placeOf(finding: Finding): string;
}

const EFFECTS_SHOWN = 3;

function faultLines(fault: Fault, next: Fault | undefined, placeOf: CheckedLevel['placeOf']) {
  const { cause, effects, severity } = fault;
  const { start, moves, keys, fix } = cause;
  const line = (finding: Finding, label: string) =>
    `${placeOf(finding)}: ${label}: ${finding.message} [${finding.kind}]`;
  // What fails the check is shown before what only warns.
  const errors = effects.filter((effect) => effect.severity === 'error');
  const shown = (errors.length > 0 ? errors : effects).slice(0, EFFECTS_SHOWN);
  return [
    line(cause, severity),
    ...(start && moves ? [`  replay: from ${start.x},${start.y}: ${summariseMoves(moves)}`] : []),
    ...(keys ? [`  replay: --keys "${keys}"`] : []),
    ...(effects.length > 0 ? [`  with it: ${describeEffects(fault)}`] : []),
    ...shown.map((effect) => `  ${line(effect, 'note')}`),
    // A run of faults with one cure gives it once.
    ...(fix === next?.cause.fix ? [] : [`  fix: ${fix}`]),
  ];
}

export function checkText(checked: CheckedLevel): string {
  const { file, reachable, cases, findings, placeOf, complete, notes = [] } = checked;
  const faults = foldFindings(findings);
  const lines = faults.flatMap((fault, index) => faultLines(fault, faults[index + 1], placeOf));
  const tried = counted(reachable, 'position') + (cases ? ` and ${counted(cases, 'case')}` : '');
  const extent = complete === false ? ', not explored to the end' : '';
  const total = `${file}: ${describeTally(tallyOf(faults))} in ${tried}${extent}`;
  return [...lines, ...notes.map((note) => `${file}: note: ${note}`), total].join('\n');
}

/** Every finding is listed. An effect names its cause by its place in the list. */
export function checkJson({ placeOf, findings, ...rest }: CheckedLevel) {
  const causes = new Map(foldFindings(findings).map((fault) => [fault.cause, fault.counts]));
  const places = new Map(findings.map((finding, index) => [finding, index]));
  const listed = findings.map((finding) => {
    const effects = causes.get(finding) ?? {};
    return {
      ...finding,
      place: undefined,
      at: placeOf(finding),
      cause: finding.cause && places.get(finding.cause),
      ...(Object.keys(effects).length > 0 && { effects }),
    };
  });
  return { ...rest, findings: listed };
}
