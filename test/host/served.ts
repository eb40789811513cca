import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { createPeer } from '../../src/transport/peer.ts';
import { serve } from '../support/editor.ts';
import { scratch } from '../support/scratch.ts';

/** Runs `tileprobe edit` until the test ends. */
export async function serveForTest(path, state = scratch()) {
  const server = await serve(path, state);
  onTestFinished(() => server.stop());
  return server;
}

/** The Host, as a page at `url` would have it. `dialogs` answers for the user. */
export async function connect(url, dialogs = {}) {
  const socket = new WebSocket(`${url}host`, { origin: new URL(url).origin });
  const peer = createPeer(
    (bytes) => socket.send(bytes),
    () => ({ dialogs }),
  );
  socket.on('message', peer.receive);
  socket.on('close', () => peer.close('closed'));
  await once(socket, 'open');
  socket.on('error', () => {});
  return { host: peer.remote, close: () => (socket.close(), once(socket, 'close')) };
}
