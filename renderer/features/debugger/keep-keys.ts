import { focusCanvas } from '../../canvas/focus.ts';
import { useWorkspace } from '../../state/workspace.ts';

const CLICKED = 'button:not([aria-haspopup]), summary, [type=checkbox]';

function giveBackFrom(selector: string): void {
  const focused = document.activeElement;
  if (useWorkspace.getState().mode === 'paint' || focused?.closest('[role=dialog]')) return;
  if (focused?.matches(selector)) focusCanvas();
}

/**
 * A control that has been used keeps the focus, and would then take Space and the arrows from the
 * game. So a click gives them back, and so does Enter or Esc in a field. Buttons and lists that
 * are worked from the keyboard keep them.
 */
export function keepKeysWithTheGame(): void {
  let byPointer = false;
  addEventListener('pointerdown', () => (byPointer = true));
  addEventListener('click', ({ detail: clicks }) => clicks > 0 && giveBackFrom(CLICKED));
  addEventListener('change', () => byPointer && giveBackFrom('select, [type=checkbox]'));
  addEventListener('keydown', ({ key }) => {
    byPointer = false;
    if (key === 'Enter' || key === 'Escape') giveBackFrom('input:not([type]):valid');
  });
}
