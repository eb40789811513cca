import { clsx } from 'clsx';
import { basename } from 'pathe';
import { requireKind } from '../../../src/level/kinds.ts';
import type { Level } from '../../../src/level/level.ts';
import { maskText } from '../../../src/level/playfield-rules.ts';
import { bitOf, SLOTS } from '../../../src/playfield/masks.ts';
import { type Disagreement, hasFaults } from '../../../src/verify/report.ts';
import { useLayout, useWorkspace } from '../../state/workspace.ts';
import { useVerification } from './state.ts';
import './verify.css';

function FieldMasks({ level, example }: { level: Level; example: Disagreement }) {
  const { x, y, expectedFieldMask: expected, actualFieldMask: actual } = example;
  if (expected === undefined || actual === undefined) return null;
  const { rules } = requireKind(level, 'playfield');
  const grid = (name: string, mask: number) => (
    <figure>
      <div role="img" aria-label={`${name}: ${maskText(mask)}`}>
        {SLOTS.map((slot) => {
          const bit = bitOf(rules, slot);
          return (
            <span
              key={slot}
              className={clsx({ set: mask & bit, differs: (expected ^ actual) & bit })}
            >
              {mask & bit ? 1 : 0}
            </span>
          );
        })}
      </div>
      <figcaption>
        {name} <code>{maskText(mask)}</code>
      </figcaption>
    </figure>
  );
  return (
    <div className="verify-masks">
      <p>
        <code>fieldMask</code> at {x},{y}
      </p>
      {grid('Rules', expected)}
      {grid('Yours', actual)}
    </div>
  );
}

/** The routine as the user wrote it, beside the disagreement in hand. */
export function RoutineListing() {
  const result = useVerification((each) => each.result);
  const chosen = useVerification(({ pointedAt, opened }) => pointedAt ?? opened);
  const mode = useWorkspace((workspace) => workspace.mode);
  const isShown = useLayout(({ bottomPanel }) => bottomPanel[mode] === 'verify');
  if (!isShown || !result?.report.source || !hasFaults(result.report)) return null;
  const { level } = result;
  const { source, outsideReads = [], first } = result.report;
  const example = chosen ?? first.at(0);
  const readsOutside = (number: number) =>
    outsideReads.some(({ file, line }) => file === source.file && line === number);
  return (
    <section className="verify-routine" aria-label="Your routine">
      <h3>Your routine</h3>
      <pre className="verify-listing" tabIndex={0} role="group" aria-label={basename(source.file)}>
        {source.lines.map((text, at) => (
          <span key={at} className={clsx({ bad: readsOutside(source.line + at) })}>
            <i>
              {readsOutside(source.line + at) ? '▶' : ''}
              {source.line + at}
            </i>
            {text}
          </span>
        ))}
      </pre>
      {example && <FieldMasks {...{ level, example }} />}
    </section>
  );
}
