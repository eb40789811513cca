import { hexDigits } from '../../../src/base/numbers.ts';
import { counted } from '../../../src/base/words.ts';
import { spriteFor } from '../../../src/graphics/sheet-for.ts';
import { pictureCount } from '../../../src/graphics/sheet.ts';
import type { Level } from '../../../src/level/level.ts';
import { DIRECTIONS } from '../../../src/level/maze-rules.ts';
import { BitmapView, Thumbnail } from '../../ui/Thumbnail.tsx';
import { SheetView } from './SheetView.tsx';
import type { ArtPart } from './art-files.ts';

const FACING_SIDE = 96;

function Facings({ level }: { level: Level }) {
  return (
    <div className="thumbnail fills art-facings">
      {DIRECTIONS.map((direction) => {
        const bitmap = spriteFor(level, direction);
        const zoom = FACING_SIDE / Math.max(bitmap.width, bitmap.height);
        const props = { bitmap, zoom: Math.floor(zoom) || zoom };
        return <BitmapView key={direction} label={`Facing ${direction}`} {...props} />;
      })}
    </div>
  );
}

interface Props {
  part: ArtPart;
  level: Level | undefined;
  notes: string[];
}

export function ArtPreview({ part, level, notes }: Props) {
  const sheet = level?.loadedArt?.[part];
  const bytes = part === 'tiles' ? level?.loadedArt?.tiles?.bytes : undefined;
  return (
    <div className="stack">
      {sheet && (
        <>
          {part === 'tiles' ? (
            <Thumbnail level={level} label="The level in this art" />
          ) : (
            <Facings level={level} />
          )}
          <SheetView
            sheet={sheet}
            label="The pictures in the file"
            captionOf={(index) => (bytes ? hexDigits(bytes[index]) : String(index))}
          />
        </>
      )}
      <div role="status" className="stack">
        {sheet && (
          <p className="muted">
            {counted(
              pictureCount(sheet),
              part === 'tiles' && level.art.metatiles ? 'metatile' : 'picture',
            )}
          </p>
        )}
        {notes.map((note) => (
          <p key={note} className="callout warn">
            {note}
          </p>
        ))}
      </div>
    </div>
  );
}
