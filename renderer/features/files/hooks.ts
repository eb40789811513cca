import type { InputFile, ReadOptions, WriteResult } from '../../../src/formats/format.ts';
import { withProperties } from '../../../src/level/history.ts';
import type { Level } from '../../../src/level/level.ts';
import { showError } from '../../ui/notices.ts';
import type { Origin } from './origins.ts';

export interface Imported {
  level: Level;
  notes: string[];
  /** They are used again to reload the file and to save into it. */
  options: ReadOptions;
}

export interface FileEvent {
  id: number;
  path: string;
  level: Level;
}

/** Undefined if the user cancels. */
type Importer = (file: InputFile) => Promise<Imported | undefined>;
type UpdateCheck = (file: InputFile, result: WriteResult, level: Level) => Promise<boolean>;
type Amendment = (origin: Origin, level: Level) => Partial<Level> | undefined;
type Preparation = (event: FileEvent) => Promise<Partial<Level> | undefined>;
type Listener = (event: FileEvent) => unknown;

export const hooks = {
  importers: new Map<string, Importer>(),
  beforeUpdate: [] as UpdateCheck[],
  saveAsLevel: [] as Amendment[],
  beforeSaveLevel: [] as Preparation[],
  afterOpen: [] as Listener[],
  afterSave: [] as Listener[],
};

/** Opens these formats, or `png` pictures, through a dialog in place of a plain read. */
export function registerImporter(formatIds: string[], open: Importer): void {
  for (const id of formatIds) hooks.importers.set(id, open);
}

/** Asked before a table is rewritten inside its file. False cancels the save. */
export function onBeforeUpdate(check: UpdateCheck): void {
  hooks.beforeUpdate.push(check);
}

/** Adds to a level that leaves another format for a file of its own. Paths are from the origin. */
export function onSaveAsLevel(amend: Amendment): void {
  hooks.saveAsLevel.push(amend);
}

/** Runs before a level file is written, even an unchanged one. What it returns is saved too. */
export function onBeforeSaveLevel(prepare: Preparation): void {
  hooks.beforeSaveLevel.push(prepare);
}

/** Also after a reload and a recovery. */
export function onAfterOpen(listener: Listener): void {
  hooks.afterOpen.push(listener);
}

export function onAfterSave(listener: Listener): void {
  hooks.afterSave.push(listener);
}

/** Tells each listener in turn, and shows what they throw. False if any did. */
export async function tell(listeners: Listener[], event: FileEvent): Promise<boolean> {
  let fine = true;
  for (const listener of listeners) {
    try {
      await listener(event);
    } catch (error) {
      showError(error);
      fine = false;
    }
  }
  return fine;
}

/** What the preparations change in a level. One that fails does not keep it from being saved. */
export async function prepareLevel(event: FileEvent) {
  const changes: Partial<Level> = {};
  const steps = hooks.beforeSaveLevel.map((prepare) => async () => {
    Object.assign(
      changes,
      await prepare({ ...event, level: withProperties(event.level, changes) }),
    );
  });
  return { fine: await tell(steps, event), changes };
}
