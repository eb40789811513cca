import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { Rect } from '../src/base/geometry.ts';
import type { Grid } from '../src/level/grid.ts';
import type { Kind, Level } from '../src/level/level.ts';
import type { Painter } from '../src/overlays/painter.ts';
import type { Doc } from './state/documents.ts';
import type { LevelPoint } from './state/pointer.ts';
import type { Mode } from './state/workspace.ts';

/** Where something is offered. Left out, it is in every mode and for both kinds. */
export interface Availability {
  mode?: Mode | readonly Mode[];
  kind?: Kind;
}

export const MENUS = ['File', 'Edit', 'Tools', 'Level', 'Debug', 'View', 'Help'] as const;

interface CommandBase extends Availability {
  id: string;
  label: string;
  /** What it would act on now, shown after the label: "Undo: Fill". */
  subject?(): string | undefined;
  /** Other words by which the command palette finds it. */
  keywords?: string[];
  /** Without one, the command is only in the palette and on its keys. */
  menu?: (typeof MENUS)[number];
  /** Its place in the menu. A line parts each ten from the next. */
  order?: number;
  /** As tinykeys spells them: "$mod+Shift+P", "F10", "b". */
  keys?: string[];
  /** The keys are only shown: the browser turns them into an event of its own, such as `paste`. */
  nativeKeys?: boolean;
  icon?: LucideIcon;
  checked?(): boolean;
}

interface DocumentCommand extends CommandBase {
  standalone?: false;
  enabled?(doc: Doc): boolean;
  run(doc: Doc): unknown;
}

/** Works with no level open. */
interface StandaloneCommand extends CommandBase {
  standalone: true;
  enabled?(): boolean;
  run(): unknown;
}

export type Command = DocumentCommand | StandaloneCommand;

export interface Pointer extends LevelPoint {
  shift: boolean;
  /** Ctrl, or Command on a Mac. */
  ctrl: boolean;
}

/** A drag, from press to release. Escape cancels it. */
export interface Gesture {
  move?(at: Pointer): void;
  release?(at: Pointer): void;
  cancel?(): void;
  draw?(painter: Painter): void;
}

export interface Tool extends Availability {
  id: string;
  label: string;
  /** One line for the status bar. */
  hint: string;
  keys: string[];
  icon: LucideIcon;
  /** It works on the cells in view, which in a game being played may not be the level's own. */
  usesShownGrid?: boolean;
  press(at: Pointer, doc: Doc): Gesture | void;
  /** What a press here would do. */
  preview?(painter: Painter, at: Pointer, doc: Doc): void;
}

/** Something on the canvas that takes a press before the tool does, such as the sprite. */
export interface Handle extends Availability {
  cursor?: string;
  hits(at: Pointer, doc: Doc): boolean;
  press(at: Pointer, doc: Doc): Gesture | void;
}

export interface Overlay extends Availability {
  /** Higher is on top. The grid is 0 and the pointer 100. */
  order: number;
  draw(painter: Painter, doc: Doc): void;
  /** Cells around the grid that Fit should show too. */
  extent?(level: Level): Rect;
  /** A grid to show in place of the level's own. */
  shownGrid?(doc: Doc): Grid | undefined;
  /** Where that grid's rows have moved: for each, its row in the level, or -1 for a new one. */
  levelRows?(doc: Doc): readonly number[] | undefined;
  /** It marks the level's own cells, and so moves with their rows. */
  followsRows?: boolean;
}

export interface Panel extends Availability {
  id: string;
  title: string;
  /** Side panels are stacked, bottom panels are tabs, and one may stand above or beside the level. */
  dock: 'left' | 'right' | 'bottom' | 'above' | 'beside';
  /** Beside the level, in pixels. Without one, it takes nearly half of the room. */
  width?: number;
  order: number;
  Component: ComponentType;
  /** Shown after the title: a count, or small buttons. */
  Badge?: ComponentType;
  /** `pinned` has no title and never scrolls away, `grow` takes the height left over. */
  layout?: 'pinned' | 'grow';
  /** For a panel that only some documents have. */
  shown?(doc: Doc): boolean;
  /** The modes in which a side panel starts closed. */
  closedIn?: Mode[];
}

/** The default export of each `features/NAME/feature.ts`. */
export interface Feature {
  commands?: Command[];
  tools?: Tool[];
  handles?: Handle[];
  /** What the right button does to the cells in view. */
  rightPress?(at: Pointer, doc: Doc): Gesture | void;
  overlays?: Overlay[];
  panels?: Panel[];
  statusItems?: ComponentType[];
  /** Laid over the canvas. */
  canvasItems?: ComponentType[];
  /** Shown while no level is open. */
  welcomeItems?: ComponentType[];
  /** Rows of examples on the welcome view. */
  welcomeShelves?: ComponentType[];
  /** Called once, before the first render. */
  start?(): void;
}
