import { Command as Palette } from 'cmdk';
import { useState } from 'react';
import { isEnabled } from '../../commands.ts';
import { all } from '../../registry.ts';
import { Keys } from '../../ui/buttons.tsx';
import { Dialog } from '../../ui/dialogs.tsx';

export default function CommandPalette({ choose }: { choose(id: string): void }) {
  const [commands] = useState(() =>
    all('commands')
      .filter(isEnabled)
      .sort((a, b) => a.label.localeCompare(b.label)),
  );
  return (
    <Dialog title="Commands" width={560}>
      <Palette label="Command" className="stack" loop>
        <Palette.Input placeholder="Type a command" />
        <Palette.List className="palette-list">
          {commands.map(({ id, label, menu, keys }) => (
            <Palette.Item
              key={id}
              className="menu-item"
              value={`${label} ${menu ?? ''}`}
              onSelect={() => choose(id)}
            >
              <span>{label}</span>
              <small className="muted">{menu}</small>
              <Keys keys={keys?.[0]} />
            </Palette.Item>
          ))}
        </Palette.List>
        <Palette.Empty className="empty">No command has that name.</Palette.Empty>
      </Palette>
    </Dialog>
  );
}
