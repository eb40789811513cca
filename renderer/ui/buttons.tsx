import * as Tooltip from '@radix-ui/react-tooltip';
import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import { type ComponentProps, memo, type ReactElement } from 'react';
import { describeKeys, findCommand, runCommand } from '../commands.ts';

export function Keys({ keys }: { keys?: string }) {
  return keys && <kbd>{describeKeys(keys)}</kbd>;
}

export function Tip(props: { text: string; keys?: string; children: ReactElement }) {
  return (
    <Tooltip.Root>
      <Tooltip.Trigger asChild>{props.children}</Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className="tip" sideOffset={6} collisionPadding={6}>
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
  const props = { icon, onClick: () => void runCommand(id), ...rest };
  if (!rest.children) return <IconButton label={label} keys={keys?.[0]} {...props} />;
  return (
    <Tip text={label} keys={keys?.[0]}>
      <Button {...props} />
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
