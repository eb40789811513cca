import { clsx } from 'clsx';
import type { ComponentProps, KeyboardEvent } from 'react';

export type LineMark = 'in-hand' | 'calling' | undefined;

/** `stack` is the line in hand, and then those of the calls that it is inside. */
export function markOf(line: number, stack: number[]): LineMark {
  return line === stack[0] ? 'in-hand' : stack.includes(line) ? 'calling' : undefined;
}

/** On a line that has the focus, F9 means that line, and the arrows go to the next. */
function onKeyDown(event: KeyboardEvent<HTMLButtonElement>): void {
  const { currentTarget: line, key, shiftKey } = event;
  if (shiftKey) return;
  const step = { ArrowUp: -1, ArrowDown: 1 }[key];
  const lines = [...line.parentElement!.querySelectorAll('button')];
  if (step) lines[lines.indexOf(line) + step]?.focus();
  else if (key === 'F9') line.click();
  else return;
  event.preventDefault();
}

interface CodeLineProps extends ComponentProps<'button'> {
  mark: LineMark;
  breaks: boolean;
}

/** A line of the rules' routine or of a game's source. A press toggles its breakpoint. */
export function CodeLine({ mark, breaks, className, ...rest }: CodeLineProps) {
  return (
    <button
      type="button"
      className={clsx('routine-line', mark, className)}
      aria-current={mark === 'in-hand' ? 'step' : undefined}
      aria-pressed={breaks}
      onKeyDown={onKeyDown}
      {...rest}
    />
  );
}
