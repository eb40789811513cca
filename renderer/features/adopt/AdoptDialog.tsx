import { basename, extname } from 'pathe';
import { useState } from 'react';
import { decodeText } from '../../../src/formats/text.ts';
import { runCommand } from '../../commands.ts';
import { Button } from '../../ui/buttons.tsx';
import { Dialog, openDialog } from '../../ui/dialogs.tsx';
import { Checkbox, Field, TextInput } from '../../ui/fields.tsx';
import { chooseFileToOpen, openPath, readFile } from '../files/api.ts';
import './adopt.css';
import { AttemptReport } from './AttemptReport.tsx';
import { saveAdopted } from './save.ts';
import { type Hints, useAdoption } from './use-adoption.ts';

const BINARIES = ['com', 'nes'];
const SOURCES = ['asm', 'nasm', 's'];
/** What a whole program has, and a file of tables has not. */
const PROGRAM = /^[ \t]*\[?org\b/im;

const FIELDS: [keyof Hints, label: string, example: string][] = [
  ['startKeys', 'Start keys', 'Space Enter'],
  ['loop', 'Main loop', 'gameLoop'],
  ['position', 'Position', 'heroX,heroY or pos/320'],
  ['controls', 'Keys', 'A,D,W,S'],
  ['label', 'Table', 'maze'],
  ['defines', 'Defines', 'HARD LIVES=3'],
  ['command', 'Build with', 'make'],
];
const NO_HINTS = Object.fromEntries(FIELDS.map(([key]) => [key, ''])) as Hints;

const extensionOf = (path: string) => extname(path).slice(1).toLowerCase();

interface Opening {
  path: string;
  /** Its game is to be explored once it is open. */
  explore?: boolean;
}

interface Props {
  path: string;
  /** The user has only dropped the file, and has yet to ask for it to be run. */
  isOffer: boolean;
  close(opening: Opening): void;
}

function AdoptDialog({ path, isOffer, close }: Props) {
  const [typed, setTyped] = useState(NO_HINTS);
  const [asked, setAsked] = useState(isOffer ? undefined : NO_HINTS);
  const [wantsFaults, setWantsFaults] = useState(true);
  const attempt = useAdoption(path, asked);
  const { adopted, failure } = attempt ?? {};
  const canExplore = adopted?.adoption.level.game?.position !== undefined;
  const isEdited = FIELDS.some(([key]) => typed[key] !== asked?.[key]);
  const save = async () => {
    const home = await saveAdopted(path, adopted!);
    if (home) close({ path: home, explore: canExplore && wantsFaults });
  };
  const submit =
    isEdited || failure
      ? {
          label: asked ? 'Try again' : 'Adopt',
          autoFocus: !asked,
          run: () => setAsked({ ...typed }),
        }
      : { label: 'Make the project', disabled: !adopted, run: save };
  const lacks =
    failure ?? adopted?.adoption.facts.find(({ missing }) => typeof missing === 'string');
  const actions = (
    <>
      {canExplore && (
        <Checkbox
          label="Then explore it for faults"
          checked={wantsFaults}
          onChange={setWantsFaults}
        />
      )}
      <span className="spacer" />
      {isOffer && SOURCES.includes(extensionOf(path)) && (
        <Button onClick={() => close({ path })}>Just open a table</Button>
      )}
    </>
  );
  return (
    <Dialog title={`Adopt ${basename(path)}`} width={asked ? 920 : 560} {...{ submit, actions }}>
      {attempt ? (
        <AttemptReport attempt={attempt} />
      ) : (
        <p>
          tileprobe builds this game and plays it, to find its level, its art and its rules. Nothing
          is written until you have seen the result.
        </p>
      )}
      {(adopted || failure || typed !== NO_HINTS) && (
        <details className="adopt-hints" open={lacks ? true : undefined}>
          <summary>Give what was not found, or correct it</summary>
          <div>
            {FIELDS.map(([key, label, example]) => (
              <Field key={key} label={label}>
                <TextInput
                  live
                  value={typed[key]}
                  placeholder={example}
                  onChange={(text) => setTyped({ ...typed, [key]: text })}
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
  const opening = await openDialog<Opening>((close) => (
    <AdoptDialog {...{ path, isOffer, close }} />
  ));
  if (!opening) return;
  await openPath(opening.path);
  if (opening.explore) await runCommand('check.game');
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
  const extension = extensionOf(path);
  const isProgram =
    SOURCES.includes(extension) && PROGRAM.test(decodeText((await readFile(path)).bytes));
  if (!isProgram && !BINARIES.includes(extension)) return false;
  await adoptGame(path, true);
  return true;
}
