import type { Rect } from '../base/geometry.ts';
import type { Level } from './level.ts';
import { type Patch, swapPatch } from './stroke.ts';

/** Undoes a change that lies outside the level, and when called again redoes it. */
export type Swap = () => void;

/** The other state of what one gesture changed: some cells, or some of the level's properties. */
export type Edit = { label: string } & (
  { patch: Patch } | { properties: Partial<Level>; gesture?: unknown; swaps: Swap[] }
);

export interface Restored {
  level: Level;
  /** The cells that changed in place, if any did. */
  area?: Rect;
  /** Something outside the level has changed too. */
  isShared?: boolean;
}

export function propertiesOf(level: Partial<Level>, keys: string[]): Partial<Level> {
  return Object.fromEntries(keys.map((key) => [key, level[key as keyof Level]]));
}

export function withProperties(level: Level, properties: Partial<Level>): Level {
  return { ...level, ...properties } as Level;
}

/** Undo and redo without a limit: each edit costs only what it changed. */
export class History {
  private done: Edit[] = [];
  private undone: Edit[] = [];

  /** Identical whenever the level is in the same state, which is how a saved one is known. */
  get state(): object {
    return this.done.at(-1) ?? this;
  }

  get nextUndo(): string | undefined {
    return this.done.at(-1)?.label;
  }

  get nextRedo(): string | undefined {
    return this.undone.at(-1)?.label;
  }

  record(edit: Edit): void {
    this.done.push(edit);
    this.undone = [];
  }

  /** Changes in a row that share a `gesture`, such as those of one drag, undo as one. */
  change(
    level: Level,
    label: string,
    properties: Partial<Level>,
    gesture?: unknown,
    swaps: Swap[] = [],
  ): Level {
    let before = propertiesOf(level, Object.keys(properties));
    const last = this.done.at(-1);
    if (gesture !== undefined && last && 'properties' in last && last.gesture === gesture) {
      before = { ...before, ...last.properties } as Partial<Level>;
      swaps = [...last.swaps, ...swaps];
      this.done.pop();
    }
    this.record({ label, properties: before, gesture, swaps });
    return withProperties(level, properties);
  }

  /** `level` as each change of its properties would leave it. */
  states(level: Level): Level[] {
    const edits = [...this.done, ...this.undone].filter((edit) => 'properties' in edit);
    return edits.map(({ properties }) => withProperties(level, properties));
  }

  /** For a change that every state must share, as when the level's file moves. */
  rewrite(level: Level, change: (level: Level) => Level): void {
    for (const edit of [...this.done, ...this.undone]) {
      if (!('properties' in edit)) continue;
      const changed = change(withProperties(level, edit.properties));
      edit.properties = propertiesOf(changed, Object.keys(edit.properties));
    }
  }

  undo(level: Level): Restored {
    return this.swap(level, this.done, this.undone);
  }

  redo(level: Level): Restored {
    return this.swap(level, this.undone, this.done);
  }

  private swap(level: Level, from: Edit[], to: Edit[]): Restored {
    const edit = from.pop();
    if (!edit) return { level };
    to.push(edit);
    if ('patch' in edit) return { level, area: swapPatch(level.grid, edit.patch) };
    const { properties } = edit;
    edit.properties = propertiesOf(level, Object.keys(properties));
    // Reversed in place, so that a redo runs them the other way round.
    for (const swap of edit.swaps.reverse()) swap();
    return { level: withProperties(level, properties), isShared: edit.swaps.length > 0 };
  }
}
