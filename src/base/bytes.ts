export function joinBytes(parts: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

/** To read or write bytes several at a time. */
export function dataViewOf(bytes: ArrayBufferView): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function sameBytes(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  if (a === b || !a || !b || a.length !== b.length) return a === b;
  // Four at a time, since a large level is compared more than once in each save.
  const [one, other] = [dataViewOf(a), dataViewOf(b)];
  const whole = a.length & ~3;
  for (let at = 0; at < whole; at += 4)
    if (one.getInt32(at, true) !== other.getInt32(at, true)) return false;
  return a.subarray(whole).every((byte, index) => byte === b[whole + index]);
}
