import { Unlink } from 'lucide-react';
import { requireKind } from '../../../src/level/kinds.ts';
import { nameOfList, type ObjectList } from '../../../src/level/objects.ts';
import { colourOfList, letterOfList } from '../../../src/overlays/objects.ts';
import { activeDoc, useActive } from '../../state/documents.ts';
import { CommandButton, RemoveButton } from '../../ui/buttons.tsx';
import { showingErrors } from '../../ui/notices.ts';
import './objects.css';
import { Records } from './Records.tsx';
import { choices, unlinkList } from './state.ts';

function ListRow({ list, number, chosen }: { list: ObjectList; number: number; chosen: boolean }) {
  const { records, room, actor, label, path } = list;
  return (
    <li className="row objects-list" aria-current={chosen}>
      <button
        type="button"
        className="row spacer"
        title={`${label} in ${path}${room === undefined ? '' : `, room ${room}`}`}
        onClick={() => choices.set(activeDoc()!, { list: number, index: -1 })}
      >
        <i style={{ background: colourOfList(number) }}>{letterOfList(number)}</i>
        <b className="ellipsis">{nameOfList(list)}</b>
        <span className="muted ellipsis">{actor === undefined ? records?.length : label}</span>
      </button>
      <RemoveButton
        label={`Unlink ${nameOfList(list)}`}
        icon={Unlink}
        onRemove={() => void showingErrors(() => unlinkList(activeDoc()!, number))}
      />
    </li>
  );
}

export default function ObjectsPanel() {
  const level = requireKind(
    useActive((doc) => doc.level)!,
    'maze',
  );
  const chosen = choices.use((choice) => choice);
  const lists = level.objects ?? [];
  if (lists.length === 0) {
    return (
      <div className="empty stack objects-empty">
        <p>
          Coins, doors and starts that your source lists beside the maze can be drawn, dragged and
          checked here.
        </p>
        <CommandButton command="objects.link">Link a list…</CommandButton>
      </div>
    );
  }
  const list = chosen && chosen.list < lists.length ? chosen.list : 0;
  return (
    <div className="objects">
      <div className="objects-lists">
        <ul aria-label="Lists of objects">
          {lists.map((each, number) => (
            <ListRow key={number} list={each} number={number} chosen={number === list} />
          ))}
        </ul>
        <CommandButton command="objects.link">Link another…</CommandButton>
      </div>
      <Records level={level} list={list} chosen={chosen?.list === list ? chosen.index : -1} />
    </div>
  );
}
