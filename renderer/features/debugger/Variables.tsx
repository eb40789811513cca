import { clsx } from 'clsx';
import { memo } from 'react';
import type { Variable } from '../../../src/debug/engine.ts';
import { hex } from '../../../src/base/numbers.ts';
import { usePointer } from '../../state/pointer.ts';
import { names, pointsAt } from './pointing.ts';
import { useSession } from './session.ts';

export interface ShownVariable extends Variable {
  /** Undefined until the frame has written it. */
  value?: number;
  changed: boolean;
}

const Row = memo(function Row({ name, bits, signed, value, changed }: ShownVariable) {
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

export function VariableList({ label, variables }: { label: string; variables: ShownVariable[] }) {
  return (
    <section className="variables" aria-label={label} tabIndex={0}>
      <dl>
        {variables.map((variable) => (
          <Row key={variable.name} {...variable} />
        ))}
      </dl>
    </section>
  );
}

export function Variables() {
  const session = useSession();
  if (!session) return null;
  const { simulation, values, changed } = session;
  const variables = simulation.variables.map((variable) => ({
    ...variable,
    value: values[variable.name],
    changed: changed.includes(variable.name),
  }));
  return <VariableList label="Variables" variables={variables} />;
}
