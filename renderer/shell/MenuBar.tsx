import * as Menu from '@radix-ui/react-dropdown-menu';
import { Fragment, type KeyboardEvent, useState } from 'react';
import { isEnabled, labelOf, menus, runCommand } from '../commands.ts';
import { MENUS } from '../feature.ts';
import { Divider, MenuItem, MenuList } from '../ui/menus.tsx';

function MenuItems({ title }: { title: string }) {
  const { groups } = menus().find((menu) => menu.title === title)!;
  return groups.map((group, index) => (
    <Fragment key={index}>
      {index > 0 && <Divider />}
      {group.map((command) => (
        <MenuItem
          key={command.id}
          text={labelOf(command)}
          icon={command.icon}
          keys={command.keys?.[0]}
          checked={command.checked?.()}
          disabled={!isEnabled(command)}
          onSelect={() => void runCommand(command.id)}
        />
      ))}
    </Fragment>
  ));
}

export function MenuBar() {
  const [open, setOpen] = useState<(typeof MENUS)[number]>();
  function stepMenu({ key }: KeyboardEvent) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step && open) setOpen(MENUS.at((MENUS.indexOf(open) + step) % MENUS.length));
  }
  return (
    <nav className="menu-bar" aria-label="Menus" onKeyDown={stepMenu}>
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
          <MenuList align="start">
            <MenuItems title={title} />
          </MenuList>
        </Menu.Root>
      ))}
    </nav>
  );
}
