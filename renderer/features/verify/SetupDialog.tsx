import { clsx } from 'clsx';
import { basename } from 'pathe';
import { useCallback, useState } from 'react';
import { messageOf } from '../../../src/base/errors.ts';
import type { Build } from '../../../src/formats/source/build.ts';
import type { FileFilter } from '../../../src/host/host.ts';
import type { CTarget } from '../../../src/host/verify/c/verify-c.ts';
import type { ProgramFiles } from '../../../src/host/verify/run-verify.ts';
import { isC, isSource } from '../../../src/verify/names.ts';
import { host } from '../../host.ts';
import type { Doc } from '../../state/documents.ts';
import { Button, Segmented } from '../../ui/buttons.tsx';
import { Dialog } from '../../ui/dialogs.tsx';
import { Field, TextInput } from '../../ui/fields.tsx';
import { showingErrors } from '../../ui/notices.ts';
import { useOutcome } from '../../ui/use-outcome.ts';
import { chooseFileToOpen, resolveNamed } from '../files/api.ts';
import { CFields } from './CFields.tsx';
import { areComplete, isName, NameFields, withUsualNames } from './NameFields.tsx';
import { VERIFY_KINDS } from './kinds.ts';
import type { TargetChoice } from './state.ts';
import { useCChoices } from './use-c-choices.ts';
import './verify.css';

const WAYS = [
  ['adopted', 'The game itself'],
  ['program', 'Your game’s source'],
  ['command', 'Command, in any language'],
] as const;
const MAPS = { name: 'NASM maps', extensions: ['map', 'txt'] };

/** Those of an assembled program, or why it has none. */
function useSymbols(levelPath: string | undefined, files: ProgramFiles | undefined, build?: Build) {
  const load = useCallback(async () => {
    if (!files || isC(files.program)) return {};
    try {
      // A file that was chosen another day must be granted again.
      await resolveNamed(levelPath, files.program, 'read');
      if (files.map) await resolveNamed(levelPath, files.map, 'read');
      return { symbols: await host.verify.symbols({ ...files, build }) };
    } catch (error) {
      return { failure: messageOf(error) };
    }
  }, [levelPath, files, build]);
  const { value, isCurrent } = useOutcome(load);
  return isCurrent ? value : undefined;
}

interface FileFieldProps {
  label: string;
  path?: string;
  /** Shown until one is chosen. */
  hint: string;
  filter: FileFilter;
  onChoose(path: string): void;
}

function FileField({ label, path, hint, filter, onChoose }: FileFieldProps) {
  const title = `Choose the ${label.toLowerCase()}`;
  const choose = async () => {
    const chosen = await chooseFileToOpen({ title, filters: [filter] });
    if (chosen) onChoose(chosen);
  };
  return (
    <Field label={label}>
      <span className={clsx('ellipsis spacer', { muted: !path })} title={path}>
        {path ? basename(path) : hint}
      </span>
      <Button aria-label={title} onClick={() => void showingErrors(choose)}>
        Choose…
      </Button>
    </Field>
  );
}

interface SetupDialogProps {
  doc: Doc;
  last?: TargetChoice;
  /** The project's. */
  build?: Build;
  onVerify(target: TargetChoice): void;
}

export default function SetupDialog({ doc, last, build, onVerify }: SetupDialogProps) {
  const { programs } = VERIFY_KINDS[doc.level.kind];
  const lastProgram = last && 'program' in last ? last : undefined;
  const [command, setCommand] = useState(last && 'command' in last ? last.command : '');
  const ways = doc.level.game?.position ? WAYS : WAYS.slice(1);
  const [way, setWay] = useState(command ? 'command' : lastProgram ? 'program' : ways[0][0]);
  const [files, setFiles] = useState<ProgramFiles | undefined>(
    lastProgram && { program: lastProgram.program, map: lastProgram.map },
  );
  const [chosen, setChosen] = useState<Omit<CTarget, 'program'>>({ build, ...lastProgram });
  const { symbols, failure } = useSymbols(doc.path, files, build) ?? {};
  const names = withUsualNames(chosen, symbols ?? []);

  const velocity = isName(names.velocity) ? names.velocity : undefined;
  const cProgram = files && isC(files.program) ? files.program : undefined;
  const choices = useCChoices(doc, cProgram, chosen);
  const programTarget = cProgram
    ? choices?.isCurrent &&
      choices.names.routine &&
      !choices.failure && { ...chosen, ...choices.names, program: cProgram }
    : files &&
      symbols &&
      areComplete(names) && { ...names, velocity, build, ...files, map: files.map };
  const target = {
    adopted: { adopted: true } as const,
    program: programTarget,
    command: command.trim() && { command: command.trim() },
  }[way];
  const submit = { label: 'Verify', disabled: !target, run: () => target && onVerify(target) };
  return (
    <Dialog title="Verify your routine" width={540} submit={submit}>
      <div className="stack verify-setup">
        <Segmented label="What to run" value={way} options={ways} onChange={setWay} />
        {way === 'adopted' ? (
          <p className="hint">
            Each key is tried in the real game, at every position that its player can reach.
          </p>
        ) : way === 'command' ? (
          <>
            <Field label="Command">
              <TextInput
                live
                className="mono"
                placeholder="./harness"
                value={command}
                onChange={setCommand}
              />
            </Field>
            <p className="hint">
              A harness reads questions from its standard input and prints your routine's answers.
              There are short ones in C and Python among tileprobe's examples. The command runs in
              the level's folder, and is never saved in the level.
            </p>
          </>
        ) : (
          <>
            <FileField
              label="Program"
              path={files?.program}
              hint={programs.hint}
              filter={{ name: 'Programs', extensions: programs.extensions }}
              onChoose={(program) => {
                setFiles({ program });
                if (program !== files?.program) setChosen({ build });
              }}
            />
            {files && !cProgram && !isSource(files.program) && (
              <FileField
                label="Map"
                path={files.map}
                hint="The .map beside it"
                filter={MAPS}
                onChoose={(map) => setFiles({ ...files, map })}
              />
            )}
            {failure && (
              <p className="callout prose bad" role="alert">
                {failure}
              </p>
            )}
            {choices && (
              <CFields kind={doc.level.kind} {...{ choices, chosen }} onChange={setChosen} />
            )}
            {symbols && (
              <NameFields
                {...{ symbols, names }}
                onChange={(changes) => setChosen({ ...chosen, ...changes })}
              />
            )}
          </>
        )}
      </div>
    </Dialog>
  );
}
