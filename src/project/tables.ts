import { InputError } from '../base/errors.ts';
import type { InputFile, ReadOptions, ReadResult } from '../formats/format.ts';
import { formatOf, readLevel } from '../formats/formats.ts';
import type { Build } from '../formats/source/build.ts';
import type { ScannedFile } from '../formats/source/scan.ts';
import type { SourceLink } from '../level/links.ts';
import type { ObjectLink, ObjectsRead } from '../level/objects.ts';
import type { Project } from './project.ts';

export class MissingError extends InputError {
  constructor(file: string) {
    super('there is no such file', { file });
  }
}

/** The options that read a link's table. */
export function optionsOf(link: SourceLink): ReadOptions {
  const { path: _path, build: _build, synced: _synced, ...options } = link;
  return options;
}

export function isInSource({ path, format }: SourceLink): boolean {
  return (format ?? formatOf(path)?.id) === 'source';
}

export async function openLinked(
  project: Project,
  link: Pick<SourceLink, 'path' | 'build'>,
): Promise<InputFile> {
  const { disk } = project;
  const path = await disk.locate(link.path);
  const file = await disk.open(path, await project.buildOf(link));
  if (!file) throw new MissingError(path);
  return file;
}

/** Reads the tables of links, and scans a source file only once for all that are in it. */
export class TableReader {
  private readonly scans = new Map<string, Promise<Map<string, ScannedFile>>>();

  constructor(private readonly project: Project) {}

  async read(link: SourceLink): Promise<ReadResult & { file: InputFile }> {
    const file = await openLinked(this.project, link);
    const options = optionsOf(link);
    if (!isInSource(link)) return { ...(await readLevel(file, options)), file };
    const { levelOfRows, openRows } = await import('../formats/source/codec.ts');
    return { ...levelOfRows(openRows(await this.scanned(file), options)), file };
  }

  async readList(list: ObjectLink, build?: Build): Promise<ObjectsRead> {
    const { objectsIn } = await import('../formats/source/objects/read.ts');
    return objectsIn(await this.scanned(await openLinked(this.project, { ...list, build })), list);
  }

  private async scanned(file: InputFile): Promise<ScannedFile> {
    const root = file.build?.root && (await this.project.disk.open(file.build.root, file.build));
    const asPart = root && (await this.scan(root)).get(file.name);
    return asPart || (await this.scan(file)).get(file.name)!;
  }

  /** The file and those that it includes, by path. */
  private scan(file: InputFile): Promise<Map<string, ScannedFile>> {
    const key = JSON.stringify([file.name, file.build]);
    const scanWithParts = async () => {
      const scanned = await (await import('../formats/source/scan.ts')).scanFile(file);
      const byPath = new Map<string, ScannedFile>();
      for (const part of scanned.parts)
        byPath.set(await this.project.disk.locateBeside(file.name, part.path), part.scanned);
      return byPath.set(file.name, scanned);
    };
    if (!this.scans.has(key)) this.scans.set(key, scanWithParts());
    return this.scans.get(key)!;
  }
}
