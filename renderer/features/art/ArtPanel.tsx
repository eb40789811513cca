import { TriangleAlert } from 'lucide-react';
import { basename } from 'pathe';
import { hasRule } from '../../../src/level/kinds.ts';
import { useActive } from '../../state/documents.ts';
import { CommandButton } from '../../ui/buttons.tsx';
import './art.css';
import { artNotes } from './follow-art.ts';

function useNotes(): string[] {
  return artNotes.use((notes) => notes) ?? [];
}

const ROWS = {
  tiles: { caption: 'Tiles', command: 'art.tiles', otherwise: 'Default' },
  metatiles: { caption: 'Metatiles', command: 'art.tiles', otherwise: undefined },
  sprite: { caption: 'Sprite', command: 'art.sprite', otherwise: 'Default' },
  wallTable: { caption: 'Walls', command: 'art.walls', otherwise: 'As the rules list them' },
};

function PartRow({ part }: { part: keyof typeof ROWS }) {
  const { caption, command, otherwise } = ROWS[part];
  const source = useActive(({ level }) => level.art[part]);
  if (!source && !otherwise) return null;
  const name = source && [basename(source.path), source.label].filter(Boolean).join(': ');
  return (
    <div className="field">
      <span>{caption}</span>
      <CommandButton
        command={command}
        className="art-choice"
        aria-label={`${caption}: ${name ?? otherwise}`}
      >
        <span className="ellipsis">{name ?? otherwise}</span>
      </CommandButton>
    </div>
  );
}

export function ArtPanel() {
  const kind = useActive(({ level }) => level.kind)!;
  return (
    <div className="stack">
      <PartRow part="tiles" />
      <PartRow part="metatiles" />
      {hasRule({ kind }, 'spriteSize') && <PartRow part="sprite" />}
      {hasRule({ kind }, 'walls') && <PartRow part="wallTable" />}
      {useNotes().map((note) => (
        <p key={note} className="callout warn">
          {note}
        </p>
      ))}
    </div>
  );
}

export function ArtBadge() {
  const { length } = useNotes();
  return (
    length > 0 && (
      <span className="badge warn">
        <TriangleAlert /> {length}
      </span>
    )
  );
}
