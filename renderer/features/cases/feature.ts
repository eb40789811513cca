import { BookmarkPlus } from 'lucide-react';
import type { Feature } from '../../feature.ts';
import { getSession } from '../debugger/api.ts';
import { CasesBadge, CasesPanel } from './CasesPanel.tsx';
import { recordCase } from './actions.tsx';

export default {
  commands: [
    {
      id: 'cases.record',
      label: 'Save the run as a case…',
      menu: 'Debug',
      order: 30,
      mode: 'debug',
      icon: BookmarkPlus,
      enabled: () => getSession() !== undefined,
      run: recordCase,
    },
  ],
  panels: [
    {
      id: 'cases',
      title: 'Cases',
      mode: ['paint', 'debug'],
      dock: 'bottom',
      order: 30,
      Component: CasesPanel,
      Badge: CasesBadge,
    },
  ],
} satisfies Feature;
