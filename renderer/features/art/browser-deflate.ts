import type { Deflate } from '../../../src/formats/art/write-png.ts';

/** Lets the page draw between blocks. `goOn` hears the bytes so far, and answers false to cut it short. */
export function browserDeflate(goOn: (bytes: number) => boolean): Deflate {
  return async (blocks) => {
    const next = blocks[Symbol.iterator]();
    let bytes = 0;
    const lines = new ReadableStream<BufferSource>({
      async pull(controller) {
        await new Promise((resume) => setTimeout(resume));
        const { done, value } = next.next();
        if (done || !goOn(bytes)) return controller.close();
        bytes += value.length;
        controller.enqueue(value);
      },
    });
    const parts: Uint8Array[] = [];
    await lines
      .pipeThrough(new CompressionStream('deflate'))
      .pipeTo(new WritableStream({ write: (part) => void parts.push(part) }));
    return parts;
  };
}
