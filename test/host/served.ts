import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { createPeer } from '../../src/transport/peer.ts';
import { CLI } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';

/** Runs `tileprobe edit` until the test ends, or until `kill` stops it as a crash would. */
export async function serve(path, { state = scratch(), cli = CLI } = {}) {
  const env = { ...process.env, TILEPROBE_STATE_DIR: state };
  const server = spawn(process.execPath, [cli, 'edit', path, '--no-open'], { env });
  const exited = once(server, 'exit');
  async function kill() {
    server.kill('SIGKILL');
    await exited;
  }
  onTestFinished(kill);
  const [url] = await once(createInterface(server.stdout), 'line');
  return { url, kill };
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
