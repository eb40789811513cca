import { basename } from 'pathe';
import { useCallback, useMemo, useState } from 'react';
import { attempt, InputError } from '../../../src/base/errors.ts';
import { validate, ValueError } from '../../../src/base/schema.ts';
import { counted } from '../../../src/base/words.ts';
import {
  type Guess,
  guessFields,
  holderOf,
  likelyLists,
} from '../../../src/formats/source/objects/guess.ts';
import { objectsIn } from '../../../src/formats/source/objects/read.ts';
import type { ScannedFile } from '../../../src/formats/source/scan.ts';
import { withProperties } from '../../../src/level/history.ts';
import { requireKind } from '../../../src/level/kinds.ts';
import type { Maze } from '../../../src/level/level.ts';
import { parseField, ROOM } from '../../../src/level/object-fields.ts';
import { withRecords } from '../../../src/level/object-places.ts';
import { FIELD_RANGE, type ObjectLink, ObjectListSchema } from '../../../src/level/objects.ts';
import { actorNames } from '../../../src/maze/actors.ts';
import { BitmapPainter } from '../../../src/overlays/bitmap-painter.ts';
import { cellRect } from '../../../src/overlays/grid.ts';
import { drawStarts } from '../../../src/overlays/maze.ts';
import { drawObjects } from '../../../src/overlays/objects.ts';
import { Remarks } from '../../ui/Remarks.tsx';
import { drawThumbnail, PictureBox } from '../../ui/Thumbnail.tsx';
import { Dialog } from '../../ui/dialogs.tsx';
import { Checkbox, Field, OptionalNumber, Select, TextInput } from '../../ui/fields.tsx';
import './objects.css';

const MOST_LISTED = 500;

interface LinkProps {
  level: Maze;
  scanned: ScannedFile;
  /** How many more levels of the project are rooms beside this one. */
  otherRooms: number;
  /** Its `path` is the whole path of the file that holds the list. */
  onLink(link: ObjectLink, inAllRooms: boolean): void;
}

type Draft = Omit<ObjectLink, 'path' | 'fields'> & { fields: string };

function previewOf(level: Maze, scanned: ScannedFile, draft: Draft) {
  const holder = holderOf(scanned, draft.label);
  const fields = draft.fields.split(',').map((text) => text.trim());
  const hasRooms = fields.some((text) => parseField(text)?.name === ROOM);
  const room = hasRooms ? (draft.room ?? 0) : undefined;
  const given = Object.entries({ ...draft, fields, room, path: holder.source.name });
  const link = validate(
    ObjectListSchema,
    Object.fromEntries(given.filter(([, value]) => value !== undefined)),
  );
  const read = objectsIn(holder, link);
  const linked = { ...level, objects: [...(level.objects ?? []), link] };
  const changes = withRecords(linked, linked.objects.length - 1, read);
  const shown = requireKind(withProperties(linked, changes), 'maze');
  return { link, shown, count: read.records.length };
}

/** The whole level with its objects and starts on it. */
function Preview({ level }: { level: Maze }) {
  const draw = useCallback(
    (width: number, height: number) => {
      const picture = drawThumbnail(level, width, height, 'art');
      const whole = cellRect(level, 0, 0, level.grid.width, level.grid.height);
      const frame = { x: 0, y: 0, width: picture.width, height: picture.height };
      const painter = new BitmapPainter(picture, frame, picture.width / whole.width, whole);
      drawStarts(painter, level);
      drawObjects(painter, level);
      return picture;
    },
    [level],
  );
  return <PictureBox draw={draw} label="The level with its objects" />;
}

export function LinkDialog({ level, scanned, otherRooms, onLink }: LinkProps) {
  const labels = useMemo(
    () => likelyLists(scanned, level).map(({ label }) => label),
    [scanned, level],
  );
  const guessed = (label: string) => {
    const { fields, room }: Guess = guessFields(holderOf(scanned, label), label, level);
    return { label, fields: fields.join(', '), room };
  };
  const isLinked = (label: string) => level.objects?.some((list) => list.label === label);
  const [draft, setDraft] = useState<Draft>(() =>
    guessed(labels.find((label) => !isLinked(label)) ?? ''),
  );
  const change = (changes: Partial<Draft>) => setDraft({ ...draft, ...changes });
  const outcome = useMemo(
    () => attempt(() => previewOf(level, scanned, draft)),
    [level, scanned, draft],
  );
  const preview = outcome instanceof InputError ? undefined : outcome;
  const problem =
    outcome instanceof ValueError
      ? outcome.problem
      : outcome instanceof InputError
        ? outcome.reason
        : undefined;
  const tables = labels.slice(0, MOST_LISTED).map((label) => [label, label] as const);
  const isListed = tables.some(([label]) => label === draft.label);
  const [inAllRooms, setInAllRooms] = useState(true);
  const hasRooms = /\broom\b/i.test(draft.fields);
  const starts = actorNames(level.rules).map((name) => [name, `${name}’s start`] as const);
  return (
    <Dialog
      title={`Link objects in ${basename(scanned.source.name)}`}
      width="large"
      submit={{
        label: 'Link',
        disabled: !preview,
        run: () => onLink(preview!.link, hasRooms && inAllRooms),
      }}
    >
      <div className="columns objects-link">
        <div className="stack">
          <Field label="Table">
            <Select
              value={isListed ? draft.label : ''}
              options={isListed ? tables : [['', 'As named below'], ...tables]}
              onChange={(label) => change(guessed(label))}
            />
          </Field>
          <Field label="List">
            <TextInput
              live
              className="mono"
              aria-label="List"
              value={draft.label}
              onChange={(label) => change(guessed(label))}
            />
          </Field>
          <p className="hint">
            A table of records, or a table, constant or variable for each field, as in{' '}
            <code>heroX, heroY</code>.
          </p>
          <Field label="Fields">
            <TextInput
              live
              className="mono"
              value={draft.fields}
              onChange={(fields) => change({ fields })}
            />
          </Field>
          <p className="hint">
            In order. <code>x, y</code> are pixels, <code>column, row</code> cells,{' '}
            <code>offset</code> a screen offset and <code>cell</code> a table offset. Any other name
            is kept with the object.
          </p>
          <Field label="It holds">
            <Select<string | undefined>
              value={draft.actor}
              options={[[undefined, 'Objects'], ...starts]}
              onChange={(actor) => change({ actor })}
            />
          </Field>
          {hasRooms && (
            <Field label="This room">
              <OptionalNumber
                {...FIELD_RANGE}
                placeholder="0"
                value={draft.room}
                onChange={(room) => change({ room })}
              />
            </Field>
          )}
          {hasRooms && otherRooms > 0 && (
            <Checkbox
              label={`Link ${counted(otherRooms, 'other room')} too`}
              checked={inAllRooms}
              onChange={setInAllRooms}
            />
          )}
          <Field label="Skip first">
            <OptionalNumber
              min={0}
              max={1024}
              placeholder="none"
              value={draft.skip}
              onChange={(skip) => change({ skip })}
            />
          </Field>
          <Field label="End mark">
            <OptionalNumber
              {...FIELD_RANGE}
              placeholder="found"
              value={draft.end}
              onChange={(end) => change({ end })}
            />
          </Field>
          <Remarks problem={problem} />
        </div>
        <div className="stack">
          <Preview level={preview?.shown ?? level} />
          <p className="muted">
            {preview &&
              draft.actor === undefined &&
              `${counted(preview.count, 'object')} on this level`}
          </p>
        </div>
      </div>
    </Dialog>
  );
}
