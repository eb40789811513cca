import { focusCanvas } from '../../canvas/focus.ts';
import { useView } from '../../state/view.ts';

/**
 * A clicked button or tab keeps the focus, and would then take Space and the arrows from the game.
 * So in Debug mode a click gives them back. Buttons pressed from the keyboard keep them.
 */
export function keepKeysWithTheGame(): void {
  addEventListener('click', ({ detail: clicks }) => {
    const focused = document.activeElement;
    if (clicks === 0 || useView.getState().mode !== 'debug') return;
    if (focused?.matches('button:not([aria-haspopup], [role=dialog] *)')) focusCanvas();
  });
}
