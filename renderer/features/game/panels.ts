// Loaded together, when Game mode is first shown.
export { askForWrite, BreakMenu } from './BreakMenu.tsx';
export { recordCase } from './cases.tsx';
export { CasesPanel } from './CasesPanel.tsx';
export { SourcePanel } from './SourcePanel.tsx';
export { ReadsBadge, ReadsPanel } from './ReadsPanel.tsx';
export { ScreenPanel } from './ScreenPanel.tsx';
