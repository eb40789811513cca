import { basename } from 'pathe';
import { useCallback, useMemo, useState } from 'react';
import type { InputFile } from '../../../src/formats/format.ts';
import { FUMEN_HEIGHT, levelFromPage, pagesIn } from '../../../src/formats/fumen/pages.ts';
import { decodeText } from '../../../src/formats/text.ts';
import { DEFAULT_SIZE } from '../../../src/level/level.ts';
import { addDocument } from '../../state/documents.ts';
import { openDialog } from '../../ui/dialogs.tsx';
import { Field, NumberInput } from '../../ui/fields.tsx';
import type { Imported } from '../files/api.ts';
import { ImportDialog } from './ImportDialog.tsx';

interface Props {
  title: string;
  text: string;
  /** False for a file, which is read again when it changes. */
  isTyped: boolean;
  onOpen(imported?: Imported): void;
}

function decode(text: string) {
  try {
    return { pages: text.trim() === '' ? [] : pagesIn(text) };
  } catch (error) {
    return { pages: [], error };
  }
}

function FumenDialog({ title, isTyped, onOpen, ...initial }: Props) {
  const [text, setText] = useState(initial.text);
  const [wanted, setPage] = useState(1);
  const [height, setHeight] = useState<number>(DEFAULT_SIZE.playfield[1]);
  const { pages, error } = useMemo(() => decode(text), [text]);
  const last = Math.max(1, pages.length);
  const page = Math.min(wanted, last);
  const read = useCallback(async () => {
    if (error) throw error;
    const options = { page, height };
    return pages.length > 0 ? { ...levelFromPage(pages, options), options } : undefined;
  }, [pages, error, page, height]);
  return (
    <ImportDialog title={title} read={read} onOpen={onOpen}>
      {isTyped && (
        <textarea
          className="mono import-text"
          aria-label="Fumen string or URL"
          placeholder="Paste v115@… or a URL"
          rows={5}
          spellCheck={false}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      )}
      <Field label="Page">
        <NumberInput live value={page} min={1} max={last} onChange={setPage} />
        <span className="hint import-count">of {last}</span>
        <input
          type="range"
          aria-label="Page slider"
          min={1}
          max={last}
          disabled={last === 1}
          value={page}
          onChange={({ target }) => setPage(target.valueAsNumber)}
        />
      </Field>
      <Field label="Height">
        <NumberInput live value={height} min={1} max={FUMEN_HEIGHT} onChange={setHeight} />
        <span className="hint">a fumen has {FUMEN_HEIGHT} rows</span>
      </Field>
      {pages[page - 1]?.comment && <p className="prose">“{pages[page - 1].comment}”</p>}
    </ImportDialog>
  );
}

export async function importFumen(file: InputFile): Promise<Imported | undefined> {
  const text = decodeText(file.bytes);
  const plain = levelFromPage(pagesIn(text), {});
  if (plain.notes.length === 0) return { ...plain, options: {} };
  return openDialog<Imported>((close) => (
    <FumenDialog title={`Open ${basename(file.name)}`} text={text} isTyped={false} onOpen={close} />
  ));
}

export async function pasteFumen(text: string): Promise<void> {
  const imported = await openDialog<Imported>((close) => (
    <FumenDialog title="Open a fumen" text={text} isTyped onOpen={close} />
  ));
  if (imported) addDocument('fumen', imported.level, { dirty: true });
}
