import { redraw } from '../../canvas/redraw.ts';
import type { Feature } from '../../feature.ts';
import { showBottomPanel, useLayout } from '../../state/workspace.ts';
import { deferred } from '../../ui/deferred.tsx';
import { RoutineListing } from './RoutineListing.tsx';
import { VerifyBadge } from './VerifyBadge.tsx';
import { setUp, takeObservedRules } from './actions.tsx';
import { captionOverlay, marksHandle, marksOverlay } from './canvas.ts';
import { followDocuments, run, stopVerifying } from './runner.ts';
import { getVerification, verifications } from './state.ts';

const isSetUp = () => getVerification().target !== undefined;

const ROUTINE = {
  id: 'verify.routine',
  title: 'Verified routine',
  order: -1,
  layout: 'pinned',
  Component: RoutineListing,
} as const;

export default {
  commands: [
    { id: 'verify.setUp', label: 'Verify your routine…', menu: 'Debug', order: 60, run: setUp },
    {
      id: 'verify.run',
      label: 'Verify again',
      menu: 'Debug',
      order: 61,
      keys: ['F6'],
      run(doc) {
        showBottomPanel('verify');
        return isSetUp() ? run(doc.id) : setUp(doc);
      },
    },
    {
      id: 'verify.takeRules',
      label: 'Take the observed rules',
      kind: 'maze',
      enabled: () => getVerification().result?.report.observedRules !== undefined,
      run: takeObservedRules,
    },
    {
      id: 'verify.stop',
      label: 'Stop verifying',
      enabled: isSetUp,
      run: ({ id }) => stopVerifying(id),
    },
  ],
  overlays: [marksOverlay, captionOverlay],
  handles: [marksHandle],
  panels: [
    { ...ROUTINE, mode: ['paint', 'game'], dock: 'right' },
    // Over the rules' own routine, and clear of the masks.
    { ...ROUTINE, mode: 'debug', dock: 'left' },
    {
      id: 'verify',
      title: 'Verify',
      dock: 'bottom',
      order: 50,
      Component: deferred(() => import('./VerifyPanel.tsx')),
      Badge: VerifyBadge,
    },
  ],
  start() {
    followDocuments();
    verifications.subscribe(redraw);
    useLayout.subscribe(redraw);
  },
} satisfies Feature;
