import * as Menu from '@radix-ui/react-dropdown-menu';
import { Check } from 'lucide-react';
import { Fragment, useState } from 'react';
import { focusCanvas } from '../canvas/focus.ts';
import { isEnabled, menus, runCommand } from '../commands.ts';
import { MENUS } from '../feature.ts';
import { Keys } from '../ui/buttons.tsx';

function MenuItems({ title }: { title: string }) {
  const { groups } = menus().find((menu) => menu.title === title)!;
  return groups.map((group, index) => (
    <Fragment key={index}>
      {index > 0 && <Menu.Separator className="menu-line" />}
      {group.map((command) => {
        const checked = command.checked?.();
        return (
          <Menu.Item
            key={command.id}
            className="menu-item"
            {...(command.checked && { role: 'menuitemcheckbox', 'aria-checked': checked })}
            disabled={!isEnabled(command)}
            onSelect={() => void runCommand(command.id)}
          >
            {checked ? <Check /> : command.icon && !command.checked ? <command.icon /> : <i />}
            <span>{command.label}</span>
            <Keys keys={command.keys?.[0]} />
          </Menu.Item>
        );
      })}
    </Fragment>
  ));
}

export function MenuBar() {
  const [open, setOpen] = useState<string>();
  return (
    <nav className="menu-bar" aria-label="Menus">
      {MENUS.map((title) => (
        <Menu.Root
          key={title}
          modal={false}
          open={open === title}
          onOpenChange={(now) => setOpen((was) => (now ? title : was === title ? undefined : was))}
        >
          <Menu.Trigger className="button flat" onPointerEnter={() => open && setOpen(title)}>
            {title}
          </Menu.Trigger>
          <Menu.Portal>
            <Menu.Content
              className="menu"
              align="start"
              sideOffset={4}
              onCloseAutoFocus={(event) => {
                event.preventDefault();
                if (document.activeElement === document.body) focusCanvas();
              }}
            >
              <MenuItems title={title} />
            </Menu.Content>
          </Menu.Portal>
        </Menu.Root>
      ))}
    </nav>
  );
}
