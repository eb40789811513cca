import { TriangleAlert } from 'lucide-react';
import { basename } from 'pathe';
import { useActive } from '../../state/documents.ts';
import { CommandButton } from '../../ui/buttons.tsx';
import type { ArtPart } from './art-files.ts';
import { useArtNotes } from './follow-art.ts';

function useNotes(): string[] {
  const id = useActive((doc) => doc.id);
  return useArtNotes((notes) => id && notes[id]) || [];
}

function PartRow({ part, caption }: { part: ArtPart; caption: string }) {
  const source = useActive(({ level }) => level.art[part]);
  const name = source && [basename(source.path), source.label].filter(Boolean).join(': ');
  return (
    <div className="field">
      <span>{caption}</span>
      <span className="row">
        <span className="ellipsis spacer" title={source?.path}>
          {name ?? 'Default'}
        </span>
        <CommandButton command={`art.${part}`} />
      </span>
    </div>
  );
}

export function ArtPanel() {
  const isMaze = useActive(({ level }) => level.kind === 'maze');
  return (
    <div className="stack">
      <PartRow part="tiles" caption="Tiles" />
      {isMaze && <PartRow part="sprite" caption="Sprite" />}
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
