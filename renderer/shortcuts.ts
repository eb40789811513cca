import { matchKeyBindingPress, parseKeybinding } from 'tinykeys';
import { isDragging } from './canvas/gestures.ts';
import { isEnabled, runCommand } from './commands.ts';
import { all } from './registry.ts';
import { settleStrokes } from './state/edits.ts';
import { isDialogOpen } from './ui/dialogs.tsx';

const TEXT_FIELD = 'input:not([type=checkbox], [type=radio], [type=range]), textarea, select';
const OWNS_ARROWS = 'input, [role=tab], [role=separator], [role=slider], [role=listbox]';

/** Whether the focused control has its own use for this key. */
export function belongsToFocus({ target, key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest('[role=dialog], [role=menu]')) return true;
  if (/^F\d+$/.test(key)) return false;
  // With no text of its own to take back, a field leaves undo to the level.
  if ((ctrlKey || metaKey) && /^[yz]$/i.test(key)) return target.matches('[data-typing], textarea');
  if (target.matches(TEXT_FIELD)) return !(ctrlKey || metaKey) || /^([acvx]|.{2,})$/i.test(key);
  if (key === 'Enter' || key === ' ') return target.matches(':is(button, input, a):focus-visible');
  return /^(Arrow|Home|End)/.test(key) && target.matches(OWNS_ARROWS);
}

export function listenForShortcuts(): void {
  // A command of one mode or kind takes its key from a general one.
  const bindings = all('commands')
    .filter(({ nativeKeys }) => !nativeKeys)
    .toSorted((a, b) => Number(!a.mode) + Number(!a.kind) - Number(!b.mode) - Number(!b.kind))
    .flatMap((command) =>
      (command.keys ?? []).map((keys) => ({ command, press: parseKeybinding(keys)[0] })),
    );
  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || isDialogOpen() || belongsToFocus(event)) return;
    const matches = bindings.filter(({ press }) => matchKeyBindingPress(event, press));
    // Undo must find the fill that is still spreading.
    if (matches.length > 0 && !isDragging()) settleStrokes();
    const match = matches.find(({ command }) => isEnabled(command));
    // F5 must never reload the page, nor Ctrl+S save it, even while their commands are off.
    if (match || (matches.length > 0 && event.key !== ' ')) event.preventDefault();
    if (!match || isDragging()) return;
    // A field gives up its text when it loses focus, and Ctrl+S must save that text too.
    if (event.target instanceof HTMLElement && event.target.matches(TEXT_FIELD))
      event.target.blur();
    void runCommand(match.command.id);
  });
}
