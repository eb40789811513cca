import { sameBytes } from '../base/bytes.ts';
import { InputError } from '../base/errors.ts';
import type { WriteOptions } from '../formats/format.ts';
import { formatOf, writeLevel } from '../formats/formats.ts';
import type { RememberedExport } from '../level/exports.ts';
import type { Level } from '../level/level.ts';
import { Disk } from './disk.ts';
import type { OpenDocument } from './document.ts';
import type { Files } from './files.ts';
import type { Project } from './project.ts';
import { movedLevel } from './settings.ts';

/** A file that is ready to be written. */
export interface PlannedFile {
  path: string;
  bytes: Uint8Array;
  notes: string[];
  /** What it replaces. */
  before?: Uint8Array;
}

/** `level`, whose paths count from `home`, as a fresh file. It is refused if work would be lost. */
async function planOutput(
  files: Files,
  level: Level,
  home: string | undefined,
  options: WriteOptions,
): Promise<PlannedFile> {
  const path = options.name;
  const replaced = await new Disk(files, path).open(path);
  const written = await writeLevel(await movedLevel(files, level, home, path), options, replaced);
  return { ...written, path, before: replaced?.bytes };
}

/** False if the file holds those bytes already. It is then left alone, for the sake of `make`. */
async function writeOutput(files: Files, { path, bytes, before }: PlannedFile): Promise<boolean> {
  if (sameBytes(before, bytes)) return false;
  await files.write(path, bytes, { expected: before ?? null });
  return true;
}

/** The identities of the files that a project's levels are kept in. */
export async function keptIn({ front, disk, home, documents }: Project): Promise<Set<string>> {
  const named = new Set(
    documents.flatMap(({ level }) =>
      [...level.links, ...(level.objects ?? [])].map(({ path }) => path),
    ),
  );
  const tables = await Promise.all([...named].map((path) => disk.pathOf(path)));
  const paths = [home, ...documents.map(({ levelFile }) => levelFile), ...tables];
  const known = paths.filter((path) => path !== undefined);
  return new Set(await Promise.all(known.map((path) => front.files.identity(path))));
}

/** Plans the exports of one save or one command. */
export class Exporter {
  private kept?: Promise<Set<string>>;

  constructor(private readonly project: Project) {}

  /** To a path that the user has just chosen. */
  async plan(level: Level, options: WriteOptions): Promise<PlannedFile> {
    const { front, home } = this.project;
    const kept = await (this.kept ??= keptIn(this.project));
    if (kept.has(await front.files.identity(options.name))) {
      const reason = 'a level is kept in this file, and saving writes it: export to another';
      throw new InputError(reason, { file: options.name });
    }
    return planOutput(front.files, level, home, options);
  }

  async planAgain(
    open: OpenDocument,
    level: Level,
    remembered: RememberedExport,
  ): Promise<PlannedFile> {
    const { front, home } = this.project;
    const name = await front.files.resolveNamed(home, remembered.path, 'write');
    const output = await this.plan(level, { ...remembered, name });
    const reason = reasonToAsk(open, output, remembered.format);
    if (reason && !(await front.ask.overwrite(name, reason)))
      throw new InputError(`was not written: ${reason}`, { file: name });
    return output;
  }

  async write(open: OpenDocument, output: PlannedFile): Promise<boolean> {
    const isWritten = await writeOutput(this.project.front.files, output);
    open.exported.set(output.path, output.bytes);
    return isWritten;
  }
}

function reasonToAsk(open: OpenDocument, { path, bytes, before }: PlannedFile, format: string) {
  if (sameBytes(before, bytes)) return undefined;
  // A level may come from anyone, and raw cells under another name could be a script or a Makefile.
  if (!open.exported.has(path) && formatOf(path)?.id !== format)
    return `the level exports "${format}" to it, and this is not a usual name for that format`;
  const last = open.exported.get(path);
  return last && before && !sameBytes(last, before)
    ? 'it has been changed outside since it was exported'
    : undefined;
}

/** Writes one export. With `remembered`, it takes the place of any other to that file. */
export function exportTo(
  open: OpenDocument,
  path: string,
  settings: Omit<RememberedExport, 'path' | 'onSave'>,
  remembered?: Pick<RememberedExport, 'onSave'>,
): Promise<void> {
  const { project } = open;
  return project.inTurn(async () => {
    const { front, home } = project;
    const exporter = new Exporter(project);
    await exporter.write(open, await exporter.plan(open.level, { ...settings, name: path }));
    const named = home ? await front.files.nameFrom(home, path) : path;
    if (remembered) remember(open, { ...settings, ...remembered, path: named });
  });
}

/** Writes a remembered export again, perhaps with other settings, and gives its path. */
export function exportAgain(open: OpenDocument, remembered: RememberedExport): Promise<string> {
  return open.project.inTurn(async () => {
    const exporter = new Exporter(open.project);
    const output = await exporter.planAgain(open, open.level, remembered);
    await exporter.write(open, output);
    remember(open, remembered);
    return output.path;
  });
}

function remember(open: OpenDocument, entry: RememberedExport): void {
  const { exports } = open.level;
  const index = exports.findIndex(({ path }) => path === entry.path);
  open.rewire({ exports: index < 0 ? [...exports, entry] : exports.with(index, entry) });
}
