import { applyRules } from '../level/apply-rules.ts';
import type { Grid } from '../level/grid.ts';
import { createLevel, type Level } from '../level/level.ts';
import type { Known, OpenDocument } from './document.ts';
import { type Layers, ProjectFile } from './project-file.ts';
import type { ProjectData } from './project-schema.ts';
import { type FrontEnd, Project } from './project.ts';

type LevelDraft = Pick<OpenDocument, 'name' | 'level' | 'levelFile' | 'imported' | 'known'>;

/** Unsaved work, with what its files held then, so that edits made since can be merged with it. */
export interface ProjectDraft {
  home?: string;
  file?: { saved: ProjectData; layers: Layers };
  levels: LevelDraft[];
}

function mapGrids({ level, known, ...rest }: LevelDraft, change: (grid: Grid) => Grid): LevelDraft {
  const within = <Holder extends { grid: Grid }>(holder: Holder) => ({
    ...holder,
    grid: change(holder.grid),
  });
  const tables = Object.entries(known.tables).map(([key, table]) => [key, table && within(table)]);
  const kept: Level = { ...within(known.kept), loadedArt: undefined };
  const now: Known = {
    ...known,
    kept,
    tables: Object.fromEntries(tables),
    lastOutsideEdit: undefined,
  };
  return { ...rest, level: { ...within(level), loadedArt: undefined }, known: now };
}

/** Plain data and bytes. It shares cells with the levels, so it must be encoded at once. */
export function draftOf({ home, file }: Project, levels: OpenDocument[]): ProjectDraft {
  return {
    home,
    file: file && { saved: file.saved, layers: file.layers },
    levels: levels.map(({ name, level, levelFile, imported, known }) =>
      mapGrids({ name, level, levelFile, imported, known }, (grid) => grid),
    ),
  };
}

/** Decoded cells are bytes, whatever their width, and a view of the whole draft at any offset. */
function revived({ width, height, cells }: Grid): Grid {
  const { buffer, byteOffset, byteLength } = cells;
  const bytes = new Uint8Array(buffer, byteOffset, byteLength).slice();
  return {
    width,
    height,
    cells: byteLength > width * height ? new Uint16Array(bytes.buffer) : bytes,
  };
}

/** The project as it was, with its unsaved levels. Follow it next. */
export function restore(front: FrontEnd, { home, file, levels }: ProjectDraft): Project {
  const project = new Project(front, home);
  if (file) project.file = Object.assign(new ProjectFile(file.saved), { layers: file.layers });
  for (const draft of levels) {
    const { name, level, ...rest } = mapGrids(draft, revived);
    Object.assign(project.add(name, level), rest).markUnsaved();
  }
  return project;
}

/** The crash-recovery draft of a release that had no projects. */
export type LoneDraft = Pick<OpenDocument, 'name' | 'level'>;

/** Nothing is known of what its files held, so it comes back as a copy with none. */
export function fromLoneDraft({ name, level: old }: LoneDraft): ProjectDraft {
  const { rules } = applyRules(createLevel(old.grid, old.kind), old.rules);
  const level = { ...old, rules, links: [], exports: [] } as Level;
  return { levels: [{ name, level, known: { kept: level, tables: {}, lists: {} } }] };
}
