// A socket copies each message several times, which for a large level takes many frames.

/** What the window hears: a message from the host, or what became of the connection. */
export type SocketEvent = ArrayBuffer | 'open' | 'close';

const tell = (event: SocketEvent) =>
  postMessage(event, { transfer: typeof event === 'string' ? [] : [event] });

addEventListener(
  'message',
  ({ data: url }: MessageEvent<string>) => {
    const socket = new WebSocket(url);
    socket.binaryType = 'arraybuffer';
    socket.addEventListener('message', ({ data }) => tell(data));
    for (const event of ['open', 'close'] as const)
      socket.addEventListener(event, () => tell(event));
    addEventListener('message', ({ data }) => socket.send(data));
  },
  { once: true },
);
