import { Check, LoaderCircle } from 'lucide-react';
import { basename, extname } from 'pathe';
import { useState } from 'react';
import { decodeText } from '../../../src/formats/text.ts';
import { type Progress, STAGES } from '../../../src/game/adopt/adoption.ts';
import { counted } from '../../../src/base/numbers.ts';
import { Button } from '../../ui/buttons.tsx';
import { Dialog, openDialog } from '../../ui/dialogs.tsx';
import { Field } from '../../ui/fields.tsx';
import { chooseFileToOpen, openPath, readFile } from '../files/api.ts';
import './adopt.css';
import { Result } from './Result.tsx';
import { saveAdopted } from './save.ts';
import { type Hints, useAdoption } from './use-adoption.ts';

const BINARIES = ['com', 'nes'];
const SOURCES = ['asm', 'nasm', 's'];
/** What a whole program has, and a file of tables has not. */
const PROGRAM = /^[ \t]*\[?org\b/im;

const FIELDS: [keyof Hints, label: string, example: string][] = [
  ['startKeys', 'Start keys', 'Space Enter'],
  ['loop', 'Loop', 'gameLoop'],
  ['position', 'Position', 'heroX,heroY or pos/320'],
  ['controls', 'Keys', 'A,D,W,S'],
  ['label', 'Table', 'maze'],
  ['defines', 'Defines', 'HARD LIVES=3'],
  ['command', 'Build with', 'make'],
];
const NO_HINTS = Object.fromEntries(FIELDS.map(([key]) => [key, ''])) as Hints;

function Stages({ progress }: { progress?: Progress }) {
  const now = (progress?.stage ?? -1) + 1;
  return (
    <ol className="adopt-stages" aria-label="Progress">
      {['Building the game', ...STAGES].map((stage, at) => (
        <li key={stage} aria-current={at === now && 'step'} className={at > now ? 'muted' : ''}>
          {at < now ? <Check /> : at === now ? <LoaderCircle /> : <span />}
          {stage}
          {at === now && progress?.positions ? `: ${counted(progress.positions, 'position')}` : ''}
        </li>
      ))}
    </ol>
  );
}

interface Props {
  path: string;
  /** The user has only dropped the file, and has yet to ask for it to be run. */
  isOffer: boolean;
  /** With the file to open. */
  close(path: string): void;
}

function AdoptDialog({ path, isOffer, close }: Props) {
  const [typed, setTyped] = useState(NO_HINTS);
  const [asked, setAsked] = useState(isOffer ? undefined : NO_HINTS);
  const outcome = useAdoption(path, asked);
  const { adopted, problem, progress } = outcome ?? {};
  const isEdited = FIELDS.some(([key]) => typed[key] !== asked?.[key]);
  const save = async () => {
    const home = await saveAdopted(path, adopted!);
    if (home) close(home);
  };
  const submit =
    isEdited || problem
      ? { label: asked ? 'Try again' : 'Adopt', run: () => setAsked({ ...typed }) }
      : { label: 'Make the project', disabled: !adopted, run: save };
  const lacks =
    problem ?? adopted?.adoption.facts.find(({ missing }) => typeof missing === 'string');
  const hasTables = isOffer && !BINARIES.includes(extname(path).slice(1).toLowerCase());
  const actions = hasTables && <Button onClick={() => close(path)}>Just open a table</Button>;
  return (
    <Dialog title={`Adopt ${basename(path)}`} width={asked ? 880 : 560} {...{ submit, actions }}>
      {!outcome && (
        <p className="prose">
          tileprobe builds this game and plays it, to find its level, its art and its rules. Nothing
          is written until you have seen the result.
        </p>
      )}
      {outcome && !adopted && !problem && <Stages progress={progress} />}
      {problem && (
        <p role="alert" className="adopt-problem">
          {problem}
        </p>
      )}
      {adopted && <Result adoption={adopted.adoption} />}
      {outcome && (
        <details className="adopt-hints" open={lacks ? true : undefined}>
          <summary>Give what was not found, or correct it</summary>
          <div>
            {FIELDS.map(([key, label, example]) => (
              <Field key={key} label={label}>
                <input
                  value={typed[key]}
                  placeholder={example}
                  onChange={({ target }) => setTyped({ ...typed, [key]: target.value })}
                  spellCheck={false}
                  autoComplete="off"
                />
              </Field>
            ))}
          </div>
        </details>
      )}
    </Dialog>
  );
}

async function adoptGame(path: string, isOffer: boolean): Promise<void> {
  const chosen = await openDialog<string>((close) => <AdoptDialog {...{ path, isOffer, close }} />);
  if (chosen) await openPath(chosen);
}

export async function chooseAndAdopt(): Promise<void> {
  const path = await chooseFileToOpen({
    title: "Choose the game's main source file, or its binary",
    filters: [{ name: 'Games', extensions: [...SOURCES, ...BINARIES] }],
    standalone: true,
  });
  if (path) await adoptGame(path, false);
}

/** False, with nothing asked, for a file that is no whole game. */
export async function offerAdoption(path: string): Promise<boolean> {
  const extension = extname(path).slice(1).toLowerCase();
  const isProgram =
    SOURCES.includes(extension) && PROGRAM.test(decodeText((await readFile(path)).bytes));
  if (!isProgram && !BINARIES.includes(extension)) return false;
  await adoptGame(path, true);
  return true;
}
