import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { type WebSocket, WebSocketServer } from 'ws';
import { InputError } from '../base/errors.ts';
import { MAX_INPUT_BYTES } from '../base/limits.ts';
import { createPeer } from '../transport/peer.ts';
import { createAccess } from './access.ts';
import { createHost } from './create-host.ts';
import { codeOf } from './file-errors.ts';
import type { Page } from './host.ts';
import { PAGE_HEADERS } from './page-headers.ts';

export interface ServerOptions {
  /** The built window. */
  pages: string;
  /** The real path of the only folder that the window can reach. */
  folder: string;
  /** The files to open at once. */
  files: string[];
  /** 0 takes any free port. */
  port: number;
}

const ADDRESS = '127.0.0.1';
/** A write carries the new bytes and the expected ones. */
const MAX_MESSAGE_BYTES = 3 * MAX_INPUT_BYTES;

function connectWindow(socket: WebSocket, { folder, files }: ServerOptions): void {
  const window = new AbortController();
  const peer = createPeer<Page>(
    (bytes) => socket.send(bytes),
    ({ dialogs }) => {
      const access = createAccess(dialogs.confirm, folder);
      return createHost({ access, dialogs, folder, files, closed: window.signal });
    },
  );
  socket.on('message', (bytes: Buffer) => {
    try {
      peer.receive(bytes);
    } catch {
      socket.terminate();
    }
  });
  socket.on('error', () => socket.terminate());
  socket.on('close', () => {
    peer.close('The window was closed.');
    window.abort();
  });
}

/** Offers the editor to a browser on this machine. Every address starts with this run's token. */
export async function serveEditor(options: ServerOptions) {
  const prefix = Buffer.from(`/${randomBytes(24).toString('hex')}/`);
  const servePage = sirv(options.pages, { etag: true });
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });

  function isTrusted({ url = '', headers, socket }: IncomingMessage): boolean {
    const given = Buffer.from(url).subarray(0, prefix.length);
    const hosts = [ADDRESS, 'localhost'].map(
      (name) => new URL(`http://${name}:${socket.localPort}`),
    );
    const own = hosts.find(({ host }) => host === headers.host);
    if (!own || (headers.origin ?? own.origin) !== own.origin) return false;
    return given.length === prefix.length && timingSafeEqual(given, prefix);
  }

  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(PAGE_HEADERS)) response.setHeader(name, value);
    if (!isTrusted(request)) {
      response.writeHead(403, { 'Content-Type': 'text/plain' });
      response.end('Use the whole address that "tileprobe edit" printed.\n');
      return;
    }
    request.url = request.url!.slice(prefix.length - 1);
    servePage(request, response);
  });

  server.on('upgrade', (request, socket, head) => {
    if (isTrusted(request)) {
      sockets.handleUpgrade(request, socket, head, (client) => connectWindow(client, options));
    } else {
      socket.on('error', () => socket.destroy());
      socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
    }
  });

  await once(server.listen(options.port, ADDRESS), 'listening').catch((error: unknown) => {
    if (codeOf(error) !== 'EADDRINUSE') throw error;
    throw new InputError(`port ${options.port} is in use. Leave out --port to take a free one`);
  });
  return `http://${ADDRESS}:${(server.address() as AddressInfo).port}${prefix}`;
}
