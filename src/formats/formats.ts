import { inFile, InputError } from '../base/errors.ts';
import { MAX_INPUT_BYTES } from '../base/limits.ts';
import { SYNTAX_EXTENSIONS } from '../level/exports.ts';
import type { Level } from '../level/level.ts';
import { isPlain } from '../level/storage.ts';
import type {
  Format,
  InputFile,
  ReadOptions,
  ReadResult,
  WriteOptions,
  WriteResult,
} from './format.ts';
import { decodeText } from './text.ts';

/** Every format. A codec is loaded only when a file needs it. */
export const FORMATS: Format[] = [
  {
    id: 'level',
    name: 'tileprobe level',
    extensions: ['json'],
    load: async () => (await import('./level-json/codec.ts')).codec,
  },
  {
    id: 'bin',
    name: 'Raw bytes',
    extensions: ['bin', 'dat', 'raw'],
    load: async () => (await import('./bin.ts')).codec,
  },
  {
    id: 'csv',
    name: 'CSV',
    extensions: ['csv', 'tsv'],
    load: async () => (await import('./csv/codec.ts')).codec,
  },
  {
    id: 'source',
    name: 'Source code',
    extensions: [
      ...new Set(Object.values(SYNTAX_EXTENSIONS).flat()),
      'a',
      'a80',
      'z80',
      'i',
      'pde',
      'java',
      'cs',
      'html',
      'htm',
    ],
    load: async () => (await import('./export/codec.ts')).codec,
  },
  {
    id: 'picture',
    name: 'Text picture',
    extensions: ['txt', 'xsb', 'sok'],
    load: async () => (await import('./text-picture/codec.ts')).codec,
  },
  {
    id: 'tmx',
    name: 'Tiled map',
    extensions: ['tmx'],
    load: async () => (await import('./tiled/codec.ts')).tmxCodec,
  },
  {
    id: 'tmj',
    name: 'Tiled JSON map',
    extensions: ['tmj'],
    load: async () => (await import('./tiled/codec.ts')).tmjCodec,
  },
  {
    id: 'fumen',
    name: 'Fumen',
    extensions: ['fumen'],
    load: async () => (await import('./fumen/codec.ts')).codec,
  },
];

/** By format: another's extension that its files may have too. */
const SHARED_EXTENSIONS: Record<string, string> = { tmj: 'json', fumen: 'txt' };

/** Matches a fumen, or a URL that holds one. */
export const FUMEN_START = /^\s*(?:\w+:\/\/\S{0,200}?)?[vmd]11[05](?:@|%40)/i;

/** In lower case, without the dot. */
export function extensionOf(name: string): string {
  return /\.([^./\\]+)$/.exec(name)?.[1].toLowerCase() ?? '';
}

/** The format that a file's extension stands for. */
export function formatOf(name: string): Format | undefined {
  return FORMATS.find(({ extensions }) => extensions.includes(extensionOf(name)));
}

/** The format with this `id` or, without one, that of the extension. */
export function requireFormat(name: string, id?: string): Format {
  const format = id === undefined ? formatOf(name) : FORMATS.find((each) => each.id === id);
  if (format) return format;
  const known = FORMATS.flatMap((each) => (id === undefined ? each.extensions : each.id));
  const problem = id === undefined ? 'no format has this extension' : `there is no format "${id}"`;
  const advice =
    extensionOf(name) === 'png'
      ? 'render writes a PNG, and slice reads one'
      : `these are known: ${known.join(', ')}${id === undefined ? '; --width reads any file as raw bytes' : ''}`;
  throw new InputError(`${problem}; ${advice}`, { file: name });
}

/**
 * As `requireFormat`, but it also knows a Tiled map in a .json and a fumen in a .txt, and takes a
 * file of no known extension as raw bytes once the options say how its rows lie.
 */
export function identify({ name, bytes }: InputFile, options: ReadOptions = {}): Format {
  const hasRows = (options.width ?? options.height ?? options.stride) || !isPlain(options);
  const isRaw = hasRows && !formatOf(name) && extensionOf(name) !== 'png';
  const format = requireFormat(name, options.format ?? (isRaw ? 'bin' : undefined));
  if (options.format) return format;
  const start = () => decodeText(bytes.subarray(0, 512));
  if (format.id === 'picture' && FUMEN_START.test(start())) return requireFormat(name, 'fumen');
  // A level that we wrote says so at once, which spares decoding a large one twice.
  const isLevel = (text: string) => /"format"\s*:\s*"tileprobe-level"/.test(text);
  if (format.id !== 'level' || isLevel(start())) return format;
  const text = decodeText(bytes);
  return /"layers"\s*:/.test(text) && !isLevel(text) ? requireFormat(name, 'tmj') : format;
}

async function naming<Result>(file: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw inFile(file, error);
  }
}

/** The result's `options` read the file the same way again, even once it has been painted. */
export function readLevel(
  file: InputFile,
  options: ReadOptions = {},
): Promise<ReadResult & { format: Format; options: ReadOptions }> {
  return naming(file.name, async () => {
    const format = identify(file, options);
    const { read } = await format.load();
    if (!read) throw new InputError(`${format.name} cannot be read`);
    const result = await read(file, options);
    return { ...result, format, options: { ...options, ...result.chosen } };
  });
}

/** The `checkReplace` of the format that the file's name suggests, so that `--to` cannot go round it. */
async function guardOf({ name, format: id }: WriteOptions) {
  const named = formatOf(name);
  const isSharedName = SHARED_EXTENSIONS[id ?? ''] === extensionOf(name);
  const guard = named && !isSharedName ? (await named.load()).checkReplace : undefined;
  return guard ?? (await requireFormat(name, id).load()).checkReplace;
}

/** Whether `writeLevel` needs to see the file that it would replace. */
export async function isGuarded(options: WriteOptions): Promise<boolean> {
  return (await guardOf(options)) !== undefined;
}

/** A fresh file. It is refused if `replaced`, the file now at that path, holds work it would lose. */
export function writeLevel(
  level: Level,
  options: WriteOptions,
  replaced?: InputFile,
): Promise<WriteResult> {
  return naming(options.name, async () => {
    const format = requireFormat(options.name, options.format);
    const { write } = await format.load();
    if (!write) throw new InputError(`${format.name} cannot be written`);
    if (replaced?.bytes.length) await (await guardOf(options))?.(replaced, level, options);
    const written = await write(level, options, replaced);
    if (written.bytes.length <= MAX_INPUT_BYTES) return written;
    throw new InputError('it would be over the limit of 64 MiB; a .bin or a .json of it is not');
  });
}

/** `file` with the level's cells in place of its own, and all else kept. */
export function updateFile(
  file: InputFile,
  level: Level,
  options: ReadOptions,
): Promise<WriteResult & { options: ReadOptions }> {
  return naming(file.name, async () => {
    const format = identify(file, options);
    const { update } = await format.load();
    if (!update) throw new InputError(`${format.name} has no table to rewrite in place`);
    const written = await update(file, level, options);
    const { width, height } = level.grid;
    const size = { width: options.width && width, height: options.height && height };
    return { options: written.resized ? { ...options, ...size } : options, ...written };
  });
}
