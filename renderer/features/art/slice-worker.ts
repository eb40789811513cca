import { messageOf } from '../../../src/base/errors.ts';
import { type Image, readPng } from '../../../src/formats/art/read-png.ts';
import { type SliceOptions, slicePicture } from '../../../src/formats/art/slice.ts';

let bytes: Uint8Array;
let image: Image | undefined;

// The PNG comes first. Each later message holds options, and a port for the answer.
addEventListener('message', ({ data, ports: [port] }: MessageEvent<Uint8Array | SliceOptions>) => {
  if (data instanceof Uint8Array) return void (bytes = data);
  try {
    port.postMessage({ sliced: slicePicture((image ??= readPng(bytes)), data) });
  } catch (error) {
    port.postMessage({ problem: messageOf(error) });
  }
});
