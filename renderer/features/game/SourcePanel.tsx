import { clsx } from 'clsx';
import { basename } from 'pathe';
import { useShallow } from 'zustand/shallow';
import { hexDigits } from '../../../src/base/numbers.ts';
import { describePlace } from '../../../src/game/names.ts';
import type { SourcePlace } from '../../../src/machines/symbols.ts';
import { Select } from '../../ui/fields.tsx';
import { VariableList } from '../debugger/api.ts';
import { SourceView } from './SourceView.tsx';
import { activeRun } from './runs.ts';
import { useGame, useGameStore } from './state.ts';

const MOST_CALLS = 12;

const browse = (browsed?: SourcePlace) => activeRun()?.update({ browsed });

function Source() {
  const sources = useGame((state) => state.built?.sources);
  const { file = sources?.[0]?.path, line = 0 } = useGameStore(
    useShallow(({ state }): Partial<SourcePlace> => ({
      ...(state?.browsed ?? state?.listed?.stack.find(({ place }) => place)?.place),
    })),
  );
  if (!sources) return null;
  if (!file)
    return <p className="routine empty">The game has no source, so a step is one instruction.</p>;
  return (
    <>
      <div className="row game-where">
        <Select
          aria-label="Source file"
          title={file}
          value={file}
          options={sources.map(({ path }) => [path, basename(path)] as const)}
          onChange={(path) => browse({ file: path, line: 0 })}
        />
        <CallStack />
      </div>
      <SourceView file={file} line={line} />
    </>
  );
}

function CallStack() {
  const stack = useGame((state) => state.listed?.stack) ?? [];
  return (
    <ol className="game-stack" aria-label="Call stack, the innermost first">
      {stack.slice(0, MOST_CALLS).map(({ routine, place }, index) => (
        <li key={index}>
          <button type="button" title={place && describePlace(place)} onClick={() => browse(place)}>
            {routine}
          </button>
        </li>
      ))}
    </ol>
  );
}

function Registers() {
  const registers = useGame((state) => state.listed?.registers) ?? [];
  const flags = registers.filter(({ bits }) => bits === 1);
  return (
    <section className="game-registers" aria-label="Registers and flags">
      <dl>
        {registers
          .filter(({ bits }) => bits > 1)
          .map(({ name, value, bits, changed }) => (
            <div key={name} className={clsx('variable', { changed })} title={`${name} = ${value}`}>
              <dt>{name}</dt>
              <dd>{hexDigits(value, Math.min(bits, value > 0xffff ? 32 : 16) / 4)}</dd>
            </div>
          ))}
      </dl>
      <dl className="game-flags">
        {flags.map(({ name, value, changed }) => (
          <div key={name} className={clsx('variable', { changed })}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Variables() {
  const variables = useGame((state) => state.listed?.variables) ?? [];
  // A small negative number is far likelier than a huge one.
  const shown = variables.map((each) => ({
    ...each,
    signed: each.bits > 8 && each.value >= 2 ** each.bits - 256,
  }));
  return <VariableList variables={shown} />;
}

export function SourcePanel() {
  const isRunning = useGame((state) => state.listed !== undefined);
  if (!isRunning)
    return (
      <p className="empty">
        The source, the registers and the variables are shown once the game runs.
      </p>
    );
  return (
    <>
      <Source />
      <Registers />
      <Variables />
    </>
  );
}
