import type { MenuEntry } from '../../../src/host/host.ts';
import { isEnabled, labelOf, menus, runCommand } from '../../commands.ts';
import type { Command, Feature } from '../../feature.ts';
import { bridge, host, page } from '../../host.ts';
import { showingErrors } from '../../ui/notices.ts';
import { closeAll, openPath } from '../files/api.ts';
import { acceleratorOf } from './accelerator.ts';

/** A command may depend on any store, and Electron cannot ask as a menu opens, so we poll. */
const MENU_INTERVAL_MS = 200;

let shownMenus = '';

function entryOf(command: Command): MenuEntry {
  const { id, keys = [] } = command;
  const [enabled, checked] = [isEnabled(command), command.checked?.()];
  return { id, label: labelOf(command), keys: keys.map(acceleratorOf)[0], enabled, checked };
}

function updateMenus(): void {
  const native = menus()
    .filter(({ groups }) => groups.length > 0)
    .map(({ title, groups }) => ({
      label: title,
      groups: groups.map((group) => group.map(entryOf)),
    }));
  if (JSON.stringify(native) === shownMenus) return;
  shownMenus = JSON.stringify(native);
  void host.app.setMenus(native);
}

/** The window's side of what only Electron has: native menus, and a say in closing. */
export default {
  start() {
    if (!bridge) return;
    let closing: Promise<boolean> | undefined;
    page.desktop = {
      async runCommand(id) {
        // Electron flips a clicked item's tick by itself, so the menus must be sent again.
        shownMenus = '';
        // A native menu stays within reach while one of our dialogs is open.
        if (!document.querySelector('[role=dialog]')) await runCommand(id);
      },
      open: (path) => showingErrors(() => openPath(path)),
      mayClose: () => (closing ??= closeAll().finally(() => (closing = undefined))),
    };
    updateMenus();
    setInterval(updateMenus, MENU_INTERVAL_MS);
  },
} satisfies Feature;
