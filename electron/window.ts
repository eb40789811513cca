import { join } from 'node:path';
import { BrowserWindow, dialog, screen } from 'electron';
import { messageOf } from '../src/base/errors.ts';
import { createAccess } from '../src/host/access.ts';
import { createHost } from '../src/host/create-host.ts';
import type { Page } from '../src/host/host.ts';
import { withSlashes } from '../src/host/paths.ts';
import { createPeer } from '../src/transport/peer.ts';
import { DROP_CHANNEL, HOST_CHANNEL } from './channels.ts';
import { nativeDialogs } from './dialogs.ts';
import { isFromOurPage } from './lockdown.ts';
import { showMenus } from './menus.ts';
import { ORIGIN } from './pages.ts';

export interface EditorWindow {
  /** Comes to the front and opens `paths`. */
  open(paths: string[]): void;
}

/** Unsaved work is already in the recovery folder, so a page that cannot answer is let go. */
function askBeforeClosing(window: BrowserWindow, page: Page): void {
  let isHung = false;
  let hasSpoken = false;
  window.webContents.ipc.once(HOST_CHANNEL, () => (hasSpoken = true));
  window.on('unresponsive', () => (isHung = true));
  window.on('responsive', () => (isHung = false));
  window.on('close', async (event) => {
    event.preventDefault();
    const mayClose = isHung || !hasSpoken || (await page.desktop.mayClose().catch(() => true));
    if (mayClose && !window.isDestroyed()) window.destroy();
  });
}

/** `reopen` is called to make a new window if this one's page crashes. */
export function createEditorWindow(files: string[], reopen: () => void): EditorWindow {
  const room = screen.getPrimaryDisplay().workAreaSize;
  const window = new BrowserWindow({
    title: 'tileprobe',
    width: Math.min(1440, room.width),
    height: Math.min(900, room.height),
    minWidth: 960,
    minHeight: 600,
    show: false,
    webPreferences: {
      preload: join(import.meta.dirname, 'preload.cjs'),
      contextIsolation: true,
      // Not `app.enableSandbox()`: that strips the flag with which an AppImage starts on Ubuntu.
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  const contents = window.webContents;
  const dialogs = nativeDialogs(window);
  const access = createAccess(dialogs.confirm);
  const closed = new AbortController();
  const ignore = () => {};

  const peer = createPeer<Page>(
    (bytes) => window.isDestroyed() || contents.send(HOST_CHANNEL, bytes),
    ({ desktop }) =>
      createHost({
        access,
        dialogs,
        files,
        closed: closed.signal,
        setMenus: (menus) => showMenus(menus, (id) => desktop.runCommand(id).catch(ignore)),
      }),
  );
  function disconnect(): void {
    peer.close('The window was closed.');
    closed.abort();
  }

  contents.ipc.on(HOST_CHANNEL, (event, bytes: Uint8Array) => {
    if (isFromOurPage(event)) peer.receive(bytes);
  });
  contents.ipc.handle(DROP_CHANNEL, (event, path: string) =>
    isFromOurPage(event) && path && access.grant(path) ? withSlashes(path) : undefined,
  );
  contents.on('render-process-gone', async () => {
    disconnect();
    const detail = 'Unsaved work is kept, and comes back when the window opens.';
    if (await dialogs.confirm({ title: 'The window crashed.', detail, action: 'Reopen' })) reopen();
    window.destroy();
  });
  window.on('closed', disconnect);
  window.once('ready-to-show', () => window.show());
  // Electron hides the menu bar for full screen, on Windows just after this event.
  window.on('enter-full-screen', () => setImmediate(() => window.setMenuBarVisibility(true)));
  askBeforeClosing(window, peer.remote);
  window.loadURL(`${ORIGIN}/index.html`).catch((error: unknown) => {
    if (window.isDestroyed()) return;
    dialog.showErrorBox('tileprobe could not load its window.', messageOf(error));
    window.destroy();
  });

  return {
    open(paths) {
      if (window.isMinimized()) window.restore();
      window.focus();
      // A page that is still loading misses the call, and finds them among its first files.
      files.push(...paths);
      for (const path of paths) {
        access.grant(path);
        peer.remote.desktop.open(withSlashes(path)).catch(ignore);
      }
    },
  };
}
