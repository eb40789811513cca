import * as Menu from '@radix-ui/react-dropdown-menu';
import { Check, ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { focusCanvas } from '../../canvas/focus.ts';
import { Keys } from '../../ui/buttons.tsx';

/** A menu that gives the keys back to the game when it closes. */
export function DropDown(props: { label: string; face: ReactNode; children: ReactNode }) {
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger className="button flat debug-drop-down" title={props.label}>
        <span className="visually-hidden">{props.label}: </span>
        {props.face}
        <ChevronDown />
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Content
          className="menu"
          align="end"
          sideOffset={4}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            focusCanvas();
          }}
        >
          {props.children}
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}

interface ChoiceProps {
  text: string;
  /** Left out for a plain action. */
  checked?: boolean;
  role?: 'menuitemcheckbox' | 'menuitemradio';
  keys?: string;
  onSelect(): void;
}

export function Choice({ text, checked, role = 'menuitemcheckbox', keys, onSelect }: ChoiceProps) {
  const state = checked !== undefined && { role, 'aria-checked': checked };
  return (
    <Menu.Item className="menu-item" {...state} onSelect={onSelect}>
      {checked ? <Check /> : <i />}
      <span>{text}</span>
      <Keys keys={keys} />
    </Menu.Item>
  );
}

export function Divider() {
  return <Menu.Separator className="menu-line" />;
}
