import * as Tooltip from '@radix-ui/react-tooltip';
import { clsx } from 'clsx';
import { type LucideIcon, X } from 'lucide-react';
import { type ComponentProps, memo, type ReactElement, type ReactNode } from 'react';
import { describeKeys, findCommand, labelOf, runCommand } from '../commands.ts';
import type { Command } from '../feature.ts';

export function Keys({ keys }: { keys?: string }) {
  return keys && <kbd>{describeKeys(keys)}</kbd>;
}

/** A tip is drawn only as it opens, so it names what the command would act on just then. */
function CommandName({ command }: { command: Command }) {
  return labelOf(command);
}

export function Tip(props: { text: ReactNode; keys?: string; children: ReactElement }) {
  return (
    <Tooltip.Root>
      <Tooltip.Trigger asChild>{props.children}</Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className="tip" side="bottom" sideOffset={6} collisionPadding={6}>
          {props.text} <Keys keys={props.keys} />
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}

interface ButtonProps extends ComponentProps<'button'> {
  tone?: 'primary' | 'danger';
  icon?: LucideIcon;
}

export function Button({ tone, icon: Icon, className, children, ...rest }: ButtonProps) {
  return (
    <button type="button" className={clsx('button', tone, className)} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ButtonProps {
  label: string;
  keys?: string;
}

export function IconButton({ label, keys, className, ...rest }: IconButtonProps) {
  return (
    <Tip text={label} keys={keys}>
      <Button aria-label={label} className={clsx('icon', className)} {...rest} />
    </Tip>
  );
}

/** Takes its icon, name and keys from the command. With children it is a text button. */
export const CommandButton = memo(function CommandButton({
  command: id,
  ...rest
}: ButtonProps & { command: string }) {
  const command = findCommand(id);
  if (!command) return null;
  const { label, icon, keys } = command;
  const face = rest.children
    ? {}
    : { 'aria-label': label, className: clsx('icon', rest.className) };
  return (
    <Tip text={<CommandName command={command} />} keys={keys?.[0]}>
      <Button icon={icon} onClick={() => void runCommand(id)} {...rest} {...face} />
    </Tip>
  );
});

interface SegmentedProps<T> {
  label: string;
  value: T;
  options: readonly (readonly [value: T, text: string])[];
  onChange(value: T): void;
}

export function Segmented<T>({ label, value, options, onChange }: SegmentedProps<T>) {
  return (
    <div className="segmented" role="group" aria-label={label}>
      {options.map(([option, text]) => (
        <Button key={text} aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </Button>
      ))}
    </div>
  );
}

interface RemoveProps {
  label: string;
  icon?: LucideIcon;
  disabled?: boolean;
  onRemove(): void;
}

/** The next item of the list moves under the pointer, so a double click must count as one. */
export function RemoveButton({ icon = X, onRemove, ...rest }: RemoveProps) {
  return <IconButton icon={icon} {...rest} onClick={({ detail }) => detail < 2 && onRemove()} />;
}
