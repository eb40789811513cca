import { drawFindings } from '../../../src/overlays/findings.ts';
import { cellRect } from '../../../src/overlays/grid.ts';
import { redraw } from '../../canvas/redraw.ts';
import type { Command, Feature } from '../../feature.ts';
import { useLayout, useWorkspace } from '../../state/workspace.ts';
import { CheckStatus, FindingsBadge } from './CheckStatus.tsx';
import { FindingsPanel } from './FindingsPanel.tsx';
import { currentExploration, explorations, explore } from './exploration.ts';
import { checks, checkWhileEditing, getCheck, startCheck, stopCheck } from './live-check.ts';
import { causesOf, showNextFinding } from './show-finding.ts';

let marked = true;

const isLive = () => getCheck().status !== 'stopped';

/** They would hide a game's reads, so in Game mode they come and go with their tab. */
function showsMarkers(): boolean {
  const { mode } = useWorkspace.getState();
  return marked && (mode !== 'game' || useLayout.getState().bottomPanel.game === 'findings');
}

function goTo(id: string, label: string, keys: string, direction: 1 | -1): Command {
  return {
    id,
    label,
    keys: [keys],
    menu: 'Debug',
    order: 35,
    enabled: (doc) => causesOf(doc).length > 0,
    run: (doc) => showNextFinding(doc, direction),
  };
}

export default {
  commands: [
    goTo('check.next', 'Next finding', 'F8', 1),
    goTo('check.previous', 'Previous finding', 'Shift+F8', -1),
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
        const reached = showsMarkers() ? currentExploration()?.reached : undefined;
        if (reached) painter.picture(reached.bitmap, cellRect(level, 0, 0, width, height), 0.5);
      },
    },
    {
      order: 30,
      draw(painter, { level }) {
        const { report, chosen } = getCheck();
        const badgesOnly = useWorkspace.getState().mode !== 'paint';
        for (const each of showsMarkers() ? [report, currentExploration()?.report] : []) {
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
