import { useState } from 'react';
import type { GameSettings } from '../../../src/level/game.ts';
import { type Doc, getDoc } from '../../state/documents.ts';
import { changeLevel } from '../../state/edits.ts';
import { Button } from '../../ui/buttons.tsx';
import { Dialog } from '../../ui/dialogs.tsx';
import { Field, TextInput } from '../../ui/fields.tsx';
import { showingErrors } from '../../ui/notices.ts';
import { chooseFileToOpen, nameFor } from '../files/api.ts';
import { runGame } from './runs.ts';
import { getGame } from './state.ts';

const FIELDS = ['path', 'command', 'loop', 'startKeys'] as const;

export default function SettingsDialog({ doc, close }: { doc: Doc; close(): void }) {
  const [draft, setDraft] = useState<GameSettings>(doc.level.game ?? {});
  const { built, loop } = getGame() ?? {};
  const input = (key: (typeof FIELDS)[number], placeholder: string) => (
    <TextInput
      live
      className="mono"
      placeholder={placeholder}
      value={draft[key] ?? ''}
      onChange={(text) => setDraft({ ...draft, [key]: text })}
    />
  );
  const choose = async () => {
    const path = await chooseFileToOpen({ title: 'The game’s root source, or its binary' });
    if (path) setDraft({ ...draft, path: await nameFor(doc, path) });
  };
  const run = () => {
    const before = getDoc(doc.id)!.level.game;
    const typed = FIELDS.map((key) => [key, draft[key]?.trim()]);
    const given = Object.entries({ ...before, ...Object.fromEntries(typed) }).filter(
      ([, value]) => value,
    );
    const game: GameSettings | undefined = given.length > 0 ? Object.fromEntries(given) : undefined;
    if (FIELDS.some((key) => game?.[key] !== before?.[key]))
      changeLevel(doc, 'Set up the game', { game });
    close();
    runGame(getDoc(doc.id)!);
  };
  return (
    <Dialog title="Set up the game" width={540} submit={{ label: 'Run', run }}>
      <Field label="Game">
        {input('path', built?.path ?? 'its source, its .com or its .nes')}
        <Button onClick={() => void showingErrors(choose)}>Choose…</Button>
      </Field>
      <Field label="Build with">
        {input('command', 'nasm; or for a .nes, a command such as make')}
      </Field>
      <Field label="Main loop">{input('loop', loop ? `found: ${loop}` : 'a label')}</Field>
      <Field label="Start keys">{input('startKeys', 'such as Enter')}</Field>
      <p className="hint">
        A frame is one pass of the main loop. Start keys get past a title: each is typed when the
        game next asks for one. What is left empty is found.
      </p>
    </Dialog>
  );
}
