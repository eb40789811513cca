import { useState } from 'react';
import { counted } from '../../../src/base/words.ts';
import type { Inspection } from '../../../src/game/inspection.ts';
import type { GameCase } from '../../../src/level/game.ts';
import type { Register } from '../../../src/machines/machine.ts';
import { type Doc, getDoc } from '../../state/documents.ts';
import { changeLevel } from '../../state/edits.ts';
import { showBottomPanel } from '../../state/workspace.ts';
import { Dialog, openDialog } from '../../ui/dialogs.tsx';
import { Checkbox, Field, TextInput } from '../../ui/fields.tsx';
import { paused } from './debuggee.ts';
import { CASES_PANEL } from './state.ts';

interface CaseDialogProps {
  frame: number;
  suggested: string;
  /** The variables that are ticked at first. */
  preset: string[];
  variables: Inspection['variables'];
  save(name: string, variables: string[]): Promise<void>;
}

/** As `--peek` and a case name it. */
const keyOf = ({ name, bits }: Register) => (bits === 16 ? name : `${name}:${bits / 8}`);

function CaseDialog({ frame, suggested, preset, variables, save }: CaseDialogProps) {
  const [name, setName] = useState(suggested);
  const [ticked, setTicked] = useState(() =>
    variables.map(keyOf).filter((key) => preset.includes(key)),
  );
  const [typed, setTyped] = useState('');
  const chosen = [...ticked, ...typed.split(/[\s,]+/).filter(Boolean)];
  const disabled = !name.trim() || chosen.length === 0;
  const run = () => save(name.trim(), chosen);
  return (
    <Dialog
      title="Save this run as a case"
      width={520}
      submit={{ label: 'Save case', disabled, run }}
    >
      <Field label="Name">
        <TextInput live value={name} onChange={setName} />
      </Field>
      <p className="muted">
        After {counted(frame, 'frame')}, expect what is ticked to be as it is:
      </p>
      <div className="game-expectations">
        {variables.map((variable) => {
          const key = keyOf(variable);
          const others = ticked.filter((each) => each !== key);
          return (
            <Checkbox
              key={key}
              label={<code className="ellipsis">{`${variable.name} = ${variable.value}`}</code>}
              checked={others.length < ticked.length}
              onChange={(checked) => setTicked(checked ? [...others, key] : others)}
            />
          );
        })}
      </div>
      <Field label="And also">
        <TextInput
          live
          className="mono"
          placeholder="score lives:1"
          value={typed}
          onChange={setTyped}
        />
      </Field>
    </Dialog>
  );
}

/** The level may have been reloaded while a dialog was open, so this edits it as it is now. */
export function changeCases({ id }: Doc, label: string, change: (cases: GameCase[]) => GameCase[]) {
  const doc = getDoc(id);
  if (!doc) return;
  const { game } = doc.level;
  changeLevel(doc, label, { game: { ...game, cases: change(game?.cases ?? []) } });
}

/** Saves the run as far as the end of the frame in hand. */
export async function recordCase(doc: Doc): Promise<void> {
  const run = paused()!;
  const { frame, variables } = await run.runner.call('endFrame');
  const suggested = `Case ${(doc.level.game?.cases?.length ?? 0) + 1}`;
  const preset = Object.values(doc.level.game?.position ?? {}).map(String);
  const saved = await openDialog<GameCase>((close) => (
    <CaseDialog
      {...{ frame, variables, suggested, preset }}
      save={async (name, chosen) => close(await run.runner.call('recordCase', name, chosen))}
    />
  ));
  if (!saved) return;
  changeCases(doc, 'Save case', (cases) => [...cases, saved]);
  showBottomPanel(CASES_PANEL);
}
