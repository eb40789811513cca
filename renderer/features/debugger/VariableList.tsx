import { clsx } from 'clsx';
import { memo } from 'react';
import { hexDigits } from '../../../src/base/numbers.ts';
import type { Variable } from '../../../src/debug/engine.ts';
import { usePointer } from '../../state/pointer.ts';
import { pointsAt, refersTo } from './pointing.ts';

interface ShownVariable extends Variable {
  /** Undefined until the frame has written it. */
  value?: number;
  changed: boolean;
}

const Row = memo(function Row({ name, bits, signed, value, changed }: ShownVariable) {
  const lit = usePointer(({ variable }) => variable !== undefined && refersTo(variable, name));
  const word = value === undefined ? undefined : BigInt.asUintN(bits, BigInt(value));
  const decimal = word !== undefined && (signed || value! < 0) ? BigInt.asIntN(bits, word) : word;
  return (
    <div className={clsx('variable', { changed, lit })} {...pointsAt(name)}>
      <dt title={name}>{name}</dt>
      <dd>{String(decimal ?? '–')}</dd>
      <dd className="muted">
        {word !== undefined && (
          <>
            <span className="hex-prefix">0x</span>
            {hexDigits(Number(word), Math.min(bits / 4, 4))}
          </>
        )}
      </dd>
    </div>
  );
});

export function VariableList({ variables }: { variables: ShownVariable[] }) {
  return (
    <section className="variables" aria-label="Variables" tabIndex={0}>
      <dl>
        {variables.map((variable) => (
          <Row key={variable.name} {...variable} />
        ))}
      </dl>
    </section>
  );
}
