import { TriangleAlert } from 'lucide-react';
import { memo, useEffect, useMemo, useRef, useState } from 'react';
import { attempt, InputError } from '../../../src/base/errors.ts';
import { counted } from '../../../src/base/words.ts';
import { TextInput } from '../../ui/fields.tsx';
import { Pattern } from './Pattern.tsx';
import { drawMasks } from './pieces.ts';
import { type ListedTable, previewOf } from './preview.ts';

const FILTER_FROM = 8;

interface CardProps {
  entry: ListedTable;
  isChosen: boolean;
  onChoose(entry: ListedTable): void;
}

function gridOf(entry: ListedTable) {
  const grid = attempt(() =>
    entry.pieces ? drawMasks(entry.pieces) : previewOf(entry, entry.suggested ?? {}).level.grid,
  );
  return grid instanceof InputError ? undefined : grid;
}

/** A file may have hundreds of sprites, so a picture is drawn when it scrolls into view. */
const Card = memo(function Card({ entry, isChosen, onChoose }: CardProps) {
  const card = useRef<HTMLLabelElement>(null);
  const [isSeen, setSeen] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (seen) => seen.some((each) => each.isIntersecting) && setSeen(true),
    );
    observer.observe(card.current!);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    if (isChosen) card.current!.scrollIntoView({ block: 'nearest' });
  }, [isChosen]);
  const grid = useMemo(() => (isSeen ? gridOf(entry) : undefined), [entry, isSeen]);
  const { width, height } = grid ?? entry;
  const size = entry.pieces ? counted(entry.pieces.length, 'piece') : width && `${width}×${height}`;
  return (
    <label ref={card} className="source-card">
      <input
        type="radio"
        name="table"
        checked={isChosen}
        autoFocus={isChosen && !isSeen}
        onChange={() => onChoose(entry)}
      />
      <Pattern grid={grid} width={72} height={54} />
      <span className="source-card-text">
        <span className="mono ellipsis" title={entry.label}>
          {entry.label}
        </span>
        <span className="hint ellipsis" title={entry.within}>
          {entry.within ? `${entry.within}:` : 'line '}
          {entry.line}
        </span>
        <span className="hint row">
          {isSeen && !grid && <TriangleAlert aria-label="Cannot be read" />}
          {size}
        </span>
      </span>
    </label>
  );
});

export function TableList({
  entries,
  chosen,
  onChoose,
}: {
  entries: ListedTable[];
  chosen: ListedTable;
  onChoose(entry: ListedTable): void;
}) {
  const [filter, setFilter] = useState('');
  const matches = ({ label }: ListedTable, text = filter) =>
    label.toLowerCase().includes(text.trim().toLowerCase());
  const narrow = (text: string) => {
    setFilter(text);
    const found = entries.filter((entry) => matches(entry, text));
    if (found.length > 0 && !found.includes(chosen)) onChoose(found[0]);
  };
  return (
    <div className="stack">
      {entries.length >= FILTER_FROM && (
        <TextInput
          live
          type="search"
          aria-label="Find a table"
          placeholder={`Find among ${entries.length} tables`}
          value={filter}
          onChange={narrow}
        />
      )}
      <div className="source-cards" role="radiogroup" aria-label="Tables">
        {entries.map(
          (entry, index) =>
            matches(entry) && (
              <Card key={index} isChosen={entry === chosen} {...{ entry, onChoose }} />
            ),
        )}
        {!entries.some((entry) => matches(entry)) && (
          <p className="empty">No table has that in its label.</p>
        )}
      </div>
    </div>
  );
}
