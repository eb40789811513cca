import { Command as Palette } from 'cmdk';
import { matchSorter, rankings } from 'match-sorter';
import { useState } from 'react';
import { isEnabled, labelOf } from '../../commands.ts';
import { all } from '../../registry.ts';
import { Keys } from '../../ui/buttons.tsx';
import { Dialog } from '../../ui/dialogs.tsx';

function listCommands() {
  return all('commands')
    .filter(isEnabled)
    .map((command) => {
      const label = labelOf(command);
      const words = [label, command.menu, ...(command.keywords ?? [])].join(' ').toLowerCase();
      return { ...command, label, name: label.replace('…', ''), words };
    });
}

type Entry = ReturnType<typeof listCommands>[number];

/** Names that hold the text, then commands that have all its words, then loose matches. */
function search(entries: Entry[], text: string): Entry[] {
  const byName = (threshold: (typeof rankings)[keyof typeof rankings]) =>
    matchSorter(entries, text.trim(), { keys: ['name'], threshold });
  const words = text.toLowerCase().split(' ');
  const found = new Set([
    ...byName(rankings.CONTAINS),
    ...entries.filter((entry) => words.every((word) => entry.words.includes(word))),
  ]);
  return found.size > 0 ? [...found] : byName(rankings.MATCHES);
}

export default function CommandPalette({ choose }: { choose(id: string): void }) {
  const [entries] = useState(listCommands);
  const [text, setText] = useState('');
  return (
    <Dialog title="Commands" width={560}>
      <Palette label="Command" className="stack" loop shouldFilter={false}>
        <Palette.Input placeholder="Type a command" value={text} onValueChange={setText} />
        <Palette.List className="palette-list">
          {search(entries, text).map(({ id, label, menu, keys }) => (
            <Palette.Item key={id} className="menu-item" value={id} onSelect={() => choose(id)}>
              <span>{label}</span>
              <small className="muted">{menu}</small>
              <small className="palette-keys">
                <Keys keys={keys?.[0]} />
              </small>
            </Palette.Item>
          ))}
        </Palette.List>
        <Palette.Empty className="empty">No command has that name.</Palette.Empty>
      </Palette>
    </Dialog>
  );
}
