import type { IpcMainEvent, IpcMainInvokeEvent, Session, WebContents } from 'electron';
import { ORIGIN } from './pages.ts';

/** Copy and Paste in a menu have no key press to act under, so they need these. */
const CLIPBOARD = ['clipboard-read', 'clipboard-sanitized-write'];

export function denyPermissions(session: Session): void {
  session.setPermissionCheckHandler((_, permission) => CLIPBOARD.includes(permission));
  session.setPermissionRequestHandler((_, permission, answer) => {
    answer(CLIPBOARD.includes(permission));
  });
}

export function denyNavigation(contents: WebContents): void {
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  contents.on('will-navigate', (event) => event.preventDefault());
  contents.on('will-frame-navigate', (event) => event.preventDefault());
  contents.on('will-attach-webview', (event) => event.preventDefault());
}

export function isFromOurPage({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean {
  return senderFrame?.parent === null && senderFrame.origin === ORIGIN;
}
