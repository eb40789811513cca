import { drawFindings } from '../../../src/overlays/findings.ts';
import { cellRect } from '../../../src/overlays/grid.ts';
import { redraw } from '../../canvas/redraw.ts';
import type { Command, Feature } from '../../feature.ts';
import { useLayout, useWorkspace } from '../../state/workspace.ts';
import { CheckStatus, FindingsBadge } from './CheckStatus.tsx';
import { currentExploration, explorations, explore } from './exploration.ts';
import { FindingsPanel } from './FindingsPanel.tsx';
import { checkWhileEditing, getCheck, startCheck, stopCheck, checks } from './live-check.ts';
import { causesOf, showNextFinding } from './show-finding.ts';

let marked = true;

const isLive = () => getCheck().status !== 'stopped';

function goTo(id: string, label: string, keys: string, heading: 1 | -1): Command {
  return {
    id,
    label,
    keys: [keys],
    enabled: (doc) => causesOf(doc).length > 0,
    run: (doc) => showNextFinding(doc, heading),
  };
}

export default {
  commands: [
    { ...goTo('check.next', 'Next finding', 'F8', 1), menu: 'Debug', order: 35 },
    { ...goTo('check.previous', 'Previous finding', 'Shift+F8', -1), menu: 'Debug', order: 35 },
    {
      id: 'check.live',
      label: 'Check while editing',
      menu: 'Debug',
      order: 36,
      checked: isLive,
      run: (doc) => (isLive() ? stopCheck(doc) : startCheck(doc)),
    },
    {
      id: 'check.game',
      label: 'Explore the real game',
      keywords: ['check', 'faults', 'reachable'],
      kind: 'maze',
      menu: 'Debug',
      order: 37,
      run: explore,
    },
    {
      id: 'check.markers',
      label: 'Markers on findings',
      menu: 'View',
      order: 40,
      checked: () => marked,
      run() {
        marked = !marked;
        redraw();
      },
    },
  ],
  overlays: [
    {
      order: 5,
      draw(painter, { level }) {
        const { width, height } = level.grid;
        const reached = marked ? currentExploration()?.reached : undefined;
        if (reached) painter.picture(reached.bitmap, cellRect(level, 0, 0, width, height));
      },
    },
    {
      order: 30,
      draw(painter, { level }) {
        const { report, chosen } = getCheck();
        const { mode } = useWorkspace.getState();
        // They would hide the game's reads.
        if (mode === 'game' && useLayout.getState().bottomPanel.game !== 'findings') return;
        const badgesOnly = mode !== 'paint';
        for (const each of marked ? [report, currentExploration()?.report] : []) {
          if (each) drawFindings(painter, level, each.findings, { chosen, badgesOnly });
        }
      },
    },
  ],
  panels: [
    {
      id: 'findings',
      title: 'Findings',
      dock: 'bottom',
      order: 20,
      Component: FindingsPanel,
      Badge: FindingsBadge,
    },
  ],
  statusItems: [CheckStatus],
  start() {
    checkWhileEditing();
    checks.subscribe(redraw);
    explorations.subscribe(redraw);
  },
} satisfies Feature;
