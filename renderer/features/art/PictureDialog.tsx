import { basename } from 'pathe';
import { useEffect, useMemo, useRef, useState } from 'react';
import { InputError } from '../../../src/base/errors.ts';
import { checkPngName } from '../../../src/formats/art/art-file.ts';
import { writePng } from '../../../src/formats/art/write-png.ts';
import { artPaths } from '../../../src/level/art.ts';
import { boundsOf } from '../../../src/level/grid.ts';
import { hasRule } from '../../../src/level/kinds.ts';
import {
  frameOf,
  type LevelPicture,
  MAX_PICTURE_SIDE,
  MAX_SCALE,
  paintPart,
  rasterOf,
  scaleForOverlays,
} from '../../../src/overlays/render.ts';
import type { Doc } from '../../state/documents.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { BitmapView, ViewChoice } from '../../ui/Thumbnail.tsx';
import { Dialog } from '../../ui/dialogs.tsx';
import { Checkbox, Field, NumberInput } from '../../ui/fields.tsx';
import { KIND_WORDS } from '../../ui/kind-words.ts';
import { notify } from '../../ui/notices.ts';
import { useSize } from '../../ui/use-size.ts';
import { chooseFileToSave, nameFor, writeFile } from '../files/api.ts';
import { PNG_FILTERS } from './art-files.ts';
import { browserDeflate } from './browser-deflate.ts';
import { type PictureChoices, usePicture } from './use-picture.ts';
import './art.css';

/** Only this much of a larger picture is previewed. */
const PREVIEWED_SIDE = 1600;

function Preview({ picture }: { picture: LevelPicture }) {
  const bitmap = useMemo(() => {
    const frame = frameOf(picture);
    const [width, height] = [frame.width, frame.height].map((side) =>
      Math.min(side, PREVIEWED_SIDE),
    );
    return paintPart(picture, { ...frame, width, height });
  }, [picture]);
  const [room, measure] = useSize();
  const zoom = Math.min(1, room.width / bitmap.width, room.height / bitmap.height);
  return (
    <div className="thumbnail fills art-picture" ref={measure}>
      <BitmapView bitmap={bitmap} zoom={zoom} label="Preview of the picture" />
    </div>
  );
}

async function choosePicturePath(doc: Doc): Promise<string | undefined> {
  const { name, level } = doc;
  const suggested = `${name.replace(/\.\w+(?=$|: )/, '').replace(': ', '-')}.png`;
  const title = 'Export a picture';
  const path = await chooseFileToSave({ title, suggested, filters: PNG_FILTERS, standalone: true });
  if (!path) return undefined;
  checkPngName(path);
  if (artPaths(level.art).includes(await nameFor(doc, path))) {
    throw new InputError("is this level's art: give the picture another name", { file: path });
  }
  return path;
}

export default function PictureDialog({ doc, close }: { doc: Doc; close(): void }) {
  const { level } = doc;
  const [choices, setChoices] = useState<PictureChoices>(() => ({
    view: useWorkspace.getState().view,
    scale: scaleForOverlays(level, boundsOf(level.grid)),
    objects: true,
    step: useWorkspace.getState().mode === 'debug',
  }));
  const change = (changes: Partial<PictureChoices>) => setChoices({ ...choices, ...changes });
  const { picture, hasSelection, waitsForCheck } = usePicture(doc, choices);
  const [progress, setProgress] = useState<number>();
  const isOpen = useRef(false);
  useEffect(() => {
    isOpen.current = true;
    return () => void (isOpen.current = false);
  }, []);
  const { width, height } = frameOf(picture);
  const longest = Math.max(width, height);

  async function save() {
    const path = await choosePicturePath(doc);
    if (!path) return;
    const raster = rasterOf(picture);
    const total = (width * height * raster.pixelBits) / 8;
    const deflate = browserDeflate((bytes) => {
      setProgress(bytes / total);
      return isOpen.current;
    });
    try {
      const png = await writePng(raster, deflate, { rendered: true });
      if (!isOpen.current) return;
      await writeFile(path, png);
    } finally {
      setProgress(undefined);
    }
    notify(`Exported ${basename(path)}`);
    close();
  }

  const tick = (
    key: Exclude<keyof PictureChoices, 'view' | 'scale'>,
    label: string,
    disabled = false,
  ) => (
    <Checkbox
      {...{ label, disabled }}
      checked={choices[key] ?? false}
      onChange={(on) => change({ [key]: on })}
    />
  );
  const disabled = longest > MAX_PICTURE_SIDE || waitsForCheck || progress !== undefined;
  return (
    <Dialog
      title="Export a picture"
      width="large"
      submit={{ label: 'Export PNG…', disabled, run: save }}
    >
      <div className="columns art-columns narrow">
        <div className="stack">
          <Field label="Scale">
            <NumberInput
              live
              min={1}
              max={MAX_SCALE}
              value={choices.scale}
              onChange={(scale) => change({ scale })}
            />
          </Field>
          <ViewChoice value={choices.view} onChange={(view) => change({ view })} />
          {tick('selection', 'Only the selection', !hasSelection)}
          {tick('grid', 'Grid')}
          {tick('offsets', 'Offsets')}
          {tick('step', KIND_WORDS[level.kind].test)}
          {Boolean(level.objects?.length) && tick('objects', 'Objects')}
          {tick('findings', 'Findings')}
          {hasRule(level, 'pickups') && tick('reachable', 'Reachable cells')}
          <p className="hint">
            In Debug, the picture shows the step in hand. In Paint, the test at the start.
          </p>
        </div>
        <div className="stack">
          <Preview picture={picture} />
          <p role="status" className="row muted">
            {width}×{height} pixels.
            {longest > MAX_PICTURE_SIDE
              ? ` The limit is ${MAX_PICTURE_SIDE} a side.`
              : longest > PREVIEWED_SIDE && ' The preview shows the top left.'}
            {waitsForCheck && ' The check has no result yet.'}
            {progress !== undefined && <progress aria-label="Drawing" value={progress} />}
          </p>
        </div>
      </div>
    </Dialog>
  );
}
