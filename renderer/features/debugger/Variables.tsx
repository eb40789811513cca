import { clsx } from 'clsx';
import { memo } from 'react';
import type { Variable } from '../../../src/debug/engine.ts';
import { hex } from '../../../src/level/numbers.ts';
import { usePointer } from '../../state/pointer.ts';
import { names, pointsAt } from './pointing.ts';
import { useSession } from './session.ts';

interface RowProps extends Variable {
  /** Undefined until the frame has written it. */
  value?: number;
  changed: boolean;
}

const Row = memo(function Row({ name, bits, signed, value, changed }: RowProps) {
  const lit = usePointer(({ variable }) => variable !== undefined && names(variable, name));
  const word = value === undefined ? undefined : BigInt.asUintN(bits, BigInt(value));
  const decimal = word !== undefined && (signed || value! < 0) ? BigInt.asIntN(bits, word) : word;
  return (
    <div className={clsx('variable', { changed, lit })} {...pointsAt(name)}>
      <dt title={name}>{name}</dt>
      <dd>{String(decimal ?? '–')}</dd>
      <dd className="muted">{word !== undefined && hex(Number(word), Math.min(bits / 4, 4))}</dd>
    </div>
  );
});

export function Variables() {
  const session = useSession();
  if (!session) return null;
  const { simulation, values, changed } = session;
  return (
    <section className="variables" aria-label="Variables" tabIndex={0}>
      <dl>
        {simulation.variables.map((variable) => (
          <Row
            key={variable.name}
            {...variable}
            value={values[variable.name]}
            changed={changed.includes(variable.name)}
          />
        ))}
      </dl>
    </section>
  );
}
