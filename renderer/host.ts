import type { Bridge, Host, Page } from '../src/host/host.ts';
import { createPeer } from '../src/transport/peer.ts';
import type { SocketEvent } from './socket-worker.ts';

/** Present only in Electron. */
export const bridge = (window as { tileprobe?: Bridge }).tileprobe;

/** What the host may ask of this window. The files feature fills it in. */
export const page: Partial<Page> = {};

const connection = new AbortController();

/** Aborts, with a sentence for the user, when the server of a browser's window has stopped. */
export const disconnected = connection.signal;

function overBridge(bridge: Bridge): Host {
  const peer = createPeer<Host>(bridge.send, () => page);
  bridge.onMessage(peer.receive);
  return peer.remote;
}

function overSocket(): Promise<Host> {
  const socket = new Worker(new URL('./socket-worker.ts', import.meta.url), { type: 'module' });
  socket.postMessage(new URL('host', location.href).href.replace(/^http/, 'ws'));
  const peer = createPeer<Host>(
    (bytes) => socket.postMessage(bytes, [bytes.buffer]),
    () => page,
  );
  return new Promise((resolve, reject) => {
    const close = () => {
      const reason =
        '"tileprobe edit" has stopped. In this tab, Save can now only download a copy.';
      peer.close(reason);
      connection.abort(reason);
      reject(new Error(reason));
    };
    socket.addEventListener('error', close);
    socket.addEventListener('message', ({ data }: MessageEvent<SocketEvent>) => {
      if (data === 'open') resolve(peer.remote);
      else if (data === 'close') close();
      else peer.receive(new Uint8Array(data));
    });
  });
}

export const host = bridge ? overBridge(bridge) : await overSocket();

export const startup = await host.app.start();

/** Small JSON values that outlive the window. A browser's own storage is lost with its port. */
export const preferences = {
  get: <T>(key: string) => startup.preferences[key] as T | undefined,
  set(key: string, value: unknown): void {
    if (JSON.stringify(startup.preferences[key]) === JSON.stringify(value)) return;
    startup.preferences[key] = value;
    // A layout that cannot be remembered is not worth interrupting anyone for.
    host.app.setPreference(key, value).catch(() => {});
  },
};
