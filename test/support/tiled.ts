import { spawnSync } from 'node:child_process';
import { deflateSync, gzipSync } from 'node:zlib';

/** A zstd frame of raw blocks, which needs no compressor. */
function zstdFrame(bytes) {
  const parts = [Buffer.of(0x28, 0xb5, 0x2f, 0xfd, 0, 0x38)];
  for (let at = 0; at < bytes.length; at += 1 << 16) {
    const block = bytes.subarray(at, at + (1 << 16));
    const header = Buffer.alloc(3);
    header.writeUIntLE(block.length * 8 + Number(at + block.length === bytes.length), 0, 3);
    parts.push(header, block);
  }
  return Buffer.concat(parts);
}

const PACKERS = { base64: (bytes) => bytes, zlib: deflateSync, gzip: gzipSync, zstd: zstdFrame };
export const ENCODINGS = ['csv', 'xml', ...Object.keys(PACKERS)];

const base64Of = (rows, encoding) =>
  PACKERS[encoding](Buffer.from(Uint32Array.from(rows.flat()).buffer)).toString('base64');

/** A `<layer>` of the gids in `rows`. */
export function tmxLayer(rows, encoding = 'csv', name = 'L') {
  const compression = encoding === 'base64' ? '' : ` compression="${encoding}"`;
  const data =
    {
      csv: () => `<data encoding="csv">\n${rows.join(',\n')}\n</data>`,
      xml: () =>
        `<data>${rows
          .flat()
          .map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>'))
          .join('\n')}</data>`,
    }[encoding]?.() ??
    `<data encoding="base64"${compression}>\n   ${base64Of(rows, encoding)}\n  </data>`;
  return `<layer name="${name}" width="${rows[0].length}" height="${rows.length}">${data}</layer>`;
}

const TILESET = '<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="256"/>';

export function tmxMap(body, { width = 1, height = 1, infinite = 0, tilesets = TILESET } = {}) {
  return `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="${width}" height="${height}" tilewidth="8" tileheight="8" infinite="${infinite}">
${tilesets}
${body}
</map>
`;
}

export function tmjMap(rows, encoding = 'csv') {
  const size = { width: rows[0].length, height: rows.length };
  const compression = encoding === 'base64' ? '' : encoding;
  const data =
    encoding in PACKERS
      ? { encoding: 'base64', compression, data: base64Of(rows, encoding) }
      : { data: rows.flat() };
  const layers = [{ type: 'tilelayer', name: 'L', ...size, ...data }];
  return JSON.stringify(
    {
      ...size,
      tilewidth: 8,
      tileheight: 8,
      tilesets: [{ firstgid: 1, source: 'gone.tsx' }],
      layers,
    },
    undefined,
    1,
  );
}

/** Runs Tiled or tmxrasterizer with no display, and throws if it fails. */
export function runTiled(program, args, cwd) {
  const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen', HOME: cwd, XDG_CONFIG_HOME: cwd };
  const { status, stderr } = spawnSync(program, args, { cwd, env, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')}: ${stderr}`);
}
