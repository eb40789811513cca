/** An `InputFile` in memory. `content` and the files `beside` it are strings or bytes. */
export function inputFile(name, content, beside = {}) {
  const bytesOf = (data) => new Uint8Array(Buffer.from(data));
  return {
    name,
    bytes: bytesOf(content),
    readBeside: async (path) => (Object.hasOwn(beside, path) ? bytesOf(beside[path]) : undefined),
  };
}
