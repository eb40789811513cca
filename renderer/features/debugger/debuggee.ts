import type { ComponentType } from 'react';
import { create } from 'zustand';
import type { Cell } from '../../../src/base/geometry.ts';
import type { StepSize, TimeDirection } from '../../../src/debug/cursor.ts';
import { type Mode, useWorkspace } from '../../state/workspace.ts';

/** The modes that have the debugger's controls, keys and timeline. */
export const DEBUGGING = ['debug', 'game'] as const;
type DebuggingMode = (typeof DEBUGGING)[number];

/** What the controls drive: the level's rules in Debug mode, and the real game in Game mode. */
export interface Debuggee {
  step(stepSize: StepSize, direction: TimeDirection): void;
  /** Without an index, to the end of the frame. */
  seek(frame: number, index?: number): void;
  /** Pauses if it is playing already. */
  togglePlay(direction: TimeDirection): void;
  reset(): void;
  speeds(): { text: string; checked: boolean; onSelect(): void }[];
  toggleLineInHand(): void;
  toggleRead(cell: Cell): void;
  clearBreakpoints(): void;
  /** The cells whose reads are broken on. */
  watchedCells(): Cell[];
  Strip: ComponentType;
  /** The id of the command that saves the run as a case. */
  caseCommand: string;
}

/** What the controls show. */
export interface Status {
  playing?: TimeDirection;
  frame: number;
  frames: number;
  /** The place in the frame, among its statements or its reads. */
  within: { name: string; index: number; count: number };
  /** What lies between a step and a frame. */
  unitName: string;
  speed: string;
  note: string;
  /** The note is a hint on what to do first. */
  invites: boolean;
  /** The breakpoint that ended the last movement. */
  hit?: string;
  breakpoints: number;
  /** Where the run began, and its moves, in a few words each. */
  start: string;
  moves: string;
}

const debuggees = new Map<Mode, Debuggee>();
const useStatuses = create<Partial<Record<Mode, Status>>>(() => ({}));

export function registerDebuggee(mode: DebuggingMode, driven: Debuggee): void {
  debuggees.set(mode, driven);
}

export function debuggee(): Debuggee {
  return debuggees.get(useWorkspace.getState().mode) ?? debuggees.get('debug')!;
}

export function showStatus(mode: DebuggingMode, status: Status | undefined): void {
  useStatuses.setState({ [mode]: status });
}

export function getStatus(): Status | undefined {
  return useStatuses.getState()[useWorkspace.getState().mode];
}

/** Re-renders only when the picked value changes. */
export function useStatus<T>(pick: (status: Status) => T): T | undefined {
  const mode = useWorkspace((workspace) => workspace.mode);
  return useStatuses((statuses) => statuses[mode] && pick(statuses[mode]));
}
