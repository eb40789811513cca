import * as Menu from '@radix-ui/react-dropdown-menu';
import { Check, ChevronDown, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { focusCanvas } from '../canvas/focus.ts';
import { Keys } from './buttons.tsx';

/** When it closes, it gives the keys back to the level, unless something else has taken them. */
export function MenuList({ align, children }: { align: 'start' | 'end'; children: ReactNode }) {
  return (
    <Menu.Portal>
      <Menu.Content
        className="menu"
        align={align}
        sideOffset={4}
        onCloseAutoFocus={(event) => {
          event.preventDefault();
          if (document.activeElement === document.body) focusCanvas();
        }}
      >
        {children}
      </Menu.Content>
    </Menu.Portal>
  );
}

interface DropDownProps {
  label: string;
  face: ReactNode;
  align?: 'start' | 'end';
  children: ReactNode;
}

export function DropDown(props: DropDownProps) {
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger className="button flat drop-down" title={props.label}>
        <span className="visually-hidden">{props.label}: </span>
        {props.face}
        <ChevronDown />
      </Menu.Trigger>
      <MenuList align={props.align ?? 'end'}>{props.children}</MenuList>
    </Menu.Root>
  );
}

interface ChoiceProps {
  text: string;
  /** Left out for a plain action. */
  checked?: boolean;
  role?: 'menuitemcheckbox' | 'menuitemradio';
  icon?: LucideIcon;
  keys?: string;
  disabled?: boolean;
  onSelect(): void;
}

export function MenuItem(props: ChoiceProps) {
  const { text, checked, role = 'menuitemcheckbox', keys, disabled, onSelect } = props;
  const state = checked !== undefined && { role, 'aria-checked': checked };
  const Icon = state ? checked && Check : props.icon;
  return (
    <Menu.Item className="menu-item" {...state} disabled={disabled} onSelect={onSelect}>
      {Icon ? <Icon /> : <i />}
      <span>{text}</span>
      <Keys keys={keys} />
    </Menu.Item>
  );
}

export function Divider() {
  return <Menu.Separator className="menu-line" />;
}
