import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { InputError } from '../../src/base/errors.ts';
import { createPeer } from '../../src/transport/peer.ts';

function connect(service) {
  const client = createPeer(
    (bytes) => queueMicrotask(() => server.receive(bytes)),
    () => ({}),
  );
  const server = createPeer(
    (bytes) => queueMicrotask(() => client.receive(bytes)),
    () => ({ service }),
  );
  return { client, server, service: client.remote.service };
}

test('every byte value crosses, and undefined stays apart from null', async () => {
  const { service } = connect({ echo: (value) => value });
  const bytes = Uint8Array.from({ length: 256 }, (_, index) => index);
  expect(await service.echo({ bytes, none: null })).toEqual({ bytes, none: null });
  expect(await service.echo(undefined)).toBeUndefined();
});

test('an input error keeps its place', async () => {
  const fault = new InputError('bad row', { file: 'a.csv', line: 3 });
  const { service } = connect({ fail: () => Promise.reject(fault) });
  const error = await service.fail().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error).toMatchObject({ message: 'a.csv:3: bad row', place: { line: 3 } });
});

test('a callback hears events until the signal ends the call', async () => {
  const { service } = connect({
    async watch(report, signal) {
      report('first');
      await once(signal, 'abort');
      return 'stopped';
    },
  });
  const controller = new AbortController();
  const heard = vi.fn(() => controller.abort());
  expect(await service.watch(heard, controller.signal)).toBe('stopped');
  expect(heard).toHaveBeenCalledWith('first');
});

test('only what a service itself offers can be called', async () => {
  const { client, service } = connect({});
  await expect(service.toString()).rejects.toThrow('There is no service.toString');
  await expect(client.remote.constructor.keys({})).rejects.toThrow('There is no');
});

test('closing fails waiting calls and aborts the work being served', async () => {
  let served;
  const { client, server, service } = connect({
    wait: (signal) => once((served = signal), 'abort'),
  });
  const waiting = service.wait(new AbortController().signal);
  await expect.poll(() => served).toBeDefined();
  server.close('gone');
  client.close('gone');
  await expect(waiting).rejects.toThrow('gone');
  await expect(service.wait()).rejects.toThrow('gone');
  expect(served.aborted).toBe(true);
});
