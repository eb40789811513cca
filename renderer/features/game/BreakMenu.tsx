import { useState } from 'react';
import {
  describeGameBreakpoint,
  type GameBreakpoint,
  keyOfBreakpoint,
} from '../../../src/game/breakpoints.ts';
import { Dialog, openDialog } from '../../ui/dialogs.tsx';
import { Field, TextInput } from '../../ui/fields.tsx';
import { Divider, MenuItem } from '../../ui/menus.tsx';
import { BreakDropDown } from '../debugger/api.ts';
import { paused, toggleBreakpoint } from './debuggee.ts';
import { activeRun } from './runs.ts';
import { getGame, useGame } from './state.ts';

const OUTSIDE: GameBreakpoint = { on: 'outside' };

function WriteDialog({ close }: { close(): void }) {
  const [name, setName] = useState('');
  const { inspection, built } = getGame() ?? {};
  const sizes = new Map([
    ...(inspection?.variables.map((each) => [each.name, each.bits / 8] as const) ?? []),
    ...(built?.symbols.labels.flatMap((each) =>
      each.elementSize ? [[each.name, each.elementSize] as const] : [],
    ) ?? []),
  ]);
  const run = async () => {
    const typed = name.trim();
    const size = sizes.get(typed);
    const variable = size && size <= 4 ? `${typed}:${size}` : typed;
    await activeRun()!.runner.call('peek', [variable]);
    toggleBreakpoint({ on: 'write', variable });
    close();
  };
  return (
    <Dialog title="Break on a write" submit={{ label: 'Break on it', disabled: !name.trim(), run }}>
      <Field label="Variable">
        <TextInput live className="mono" list="game-variables" value={name} onChange={setName} />
      </Field>
      <datalist id="game-variables">
        {[...sizes.keys()].map((each) => (
          <option key={each} value={each} />
        ))}
      </datalist>
      <p className="hint">A label, or a field such as hero+posX.</p>
    </Dialog>
  );
}

export function askForWrite() {
  return paused()?.state.inspection && openDialog((close) => <WriteDialog close={close} />);
}

function BreakChoices() {
  const breakpoints = useGame((state) => state.choices.breakpoints) ?? [];
  const choice = (breakpoint: GameBreakpoint, checked: boolean) => (
    <MenuItem
      key={keyOfBreakpoint(breakpoint)}
      text={describeGameBreakpoint(breakpoint)}
      checked={checked}
      onSelect={() => toggleBreakpoint(breakpoint)}
    />
  );
  const others = breakpoints.filter(({ on }) => on !== 'outside');
  return (
    <>
      {choice(OUTSIDE, others.length < breakpoints.length)}
      {others.map((each) => choice(each, true))}
      <Divider />
      <MenuItem text="A write to a variable…" onSelect={() => void askForWrite()} />
    </>
  );
}

export function BreakMenu() {
  return (
    <BreakDropDown>
      <BreakChoices />
    </BreakDropDown>
  );
}
