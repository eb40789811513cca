import { decode, encode } from '@msgpack/msgpack';
import { type Message, packArgument, packError, unpackError } from './messages.ts';

/** One end of a connection. Each end offers services, which are plain objects of functions. */
export interface Peer<Remote> {
  /** The other end's services. Arguments and results are plain data and `Uint8Array`s. */
  remote: Remote;
  receive(bytes: Uint8Array): void;
  /** Fails the calls that await an answer, and aborts the signals of those being served. */
  close(reason: string): void;
}

interface Pending {
  args: unknown[];
  resolve(value: unknown): void;
  reject(error: Error): void;
}

type Method = (...args: unknown[]) => unknown;

function own(holder: unknown, key: string): unknown {
  return holder && Object.hasOwn(holder, key) ? Reflect.get(holder, key) : undefined;
}

function proxyOf(member: (name: string) => unknown): unknown {
  return new Proxy({}, { get: (_, name) => (name === 'then' ? undefined : member(String(name))) });
}

/**
 * Calls in both directions over anything that carries bytes in order. An argument may also be a
 * callback, which lives until its call settles, or an `AbortSignal`.
 */
export function createPeer<Remote>(
  transmit: (bytes: Uint8Array<ArrayBuffer>) => void,
  offer: (remote: Remote) => object,
): Peer<Remote> {
  const pending = new Map<number, Pending>();
  const serving = new Map<number, AbortController>();
  let lastId = 0;
  let closedFor: string | undefined;

  function send(message: Message): void {
    if (closedFor === undefined) transmit(encode(message, { ignoreUndefined: true }));
  }

  function call(service: string, method: string, args: unknown[]): Promise<unknown> {
    const id = ++lastId;
    const signal = args.find((value) => value instanceof AbortSignal);
    const abort = () => send({ id, type: 'abort' });
    return new Promise((resolve, reject) => {
      if (closedFor !== undefined) throw new Error(closedFor);
      pending.set(id, { args, resolve, reject });
      send({ id, type: 'call', service, method, args: args.map(packArgument) });
      if (signal?.aborted) abort();
      signal?.addEventListener('abort', abort);
    }).finally(() => {
      pending.delete(id);
      signal?.removeEventListener('abort', abort);
    });
  }

  async function serve({ id, service, method, args }: Message & { type: 'call' }): Promise<void> {
    const controller = new AbortController();
    serving.set(id, controller);
    try {
      const run = own(own(local, service), method);
      if (typeof run !== 'function') throw new Error(`There is no ${service}.${method}.`);
      const values = args.map((argument, index) => {
        if (argument.type === 'value') return argument.value;
        if (argument.type === 'signal') return controller.signal;
        return (...args: unknown[]) => send({ id, type: 'callback', index, args });
      });
      send({ id, type: 'result', value: await run.apply(own(local, service), values) });
    } catch (error) {
      send({ id, type: 'failure', failure: packError(error) });
    } finally {
      serving.delete(id);
    }
  }

  function receive(bytes: Uint8Array): void {
    // Decoded bytes are views of the message. From a Node Buffer they would be Buffers.
    const plain = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    const message = decode(plain) as Message;
    const caller = pending.get(message.id);
    if (message.type === 'call') void serve(message);
    else if (message.type === 'abort') serving.get(message.id)?.abort();
    else if (message.type === 'result') caller?.resolve(message.value);
    else if (message.type === 'failure') caller?.reject(unpackError(message.failure));
    else (caller?.args[message.index] as Method | undefined)?.(...message.args);
  }

  function close(reason: string): void {
    closedFor = reason;
    for (const caller of pending.values()) caller.reject(new Error(reason));
    for (const controller of serving.values()) controller.abort();
  }

  const remote = proxyOf((service) =>
    proxyOf(
      (method): Method =>
        (...args) =>
          call(service, method, args),
    ),
  ) as Remote;
  const local = offer(remote);
  return { remote, receive, close };
}
