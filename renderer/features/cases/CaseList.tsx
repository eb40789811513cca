import { Check, CircleX, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { RemoveButton } from '../../ui/buttons.tsx';
import { showingErrors } from '../../ui/notices.ts';
import './cases.css';

export interface Verdict {
  /** Left out for a case that passes. */
  failure?: string;
}

/** "x 62, collided true" */
export function describeExpected(expect: object): string {
  return Object.entries(expect)
    .map((pair) => pair.join(' '))
    .join(', ');
}

function VerdictBadge({ verdict }: { verdict?: Verdict }) {
  if (!verdict) return <span className="badge muted">not run</span>;
  const [tone, Icon, text] = verdict.failure
    ? ['bad', CircleX, 'fails']
    : ['good', Check, 'passes'];
  return (
    <span className={`badge ${tone}`}>
      <Icon /> {text}
    </span>
  );
}

interface CaseRowProps {
  name: string;
  /** Shown unless it fails. */
  summary: string;
  verdict?: Verdict;
  /** It is the run in the debugger. */
  loaded: boolean;
  onShow(): unknown;
  onDelete(): void;
  /** Further buttons. */
  children?: ReactNode;
}

export function CaseRow(props: CaseRowProps) {
  const { name, summary, verdict, loaded, onShow, onDelete, children } = props;
  const failure = verdict?.failure;
  return (
    <li className="row case" aria-current={loaded}>
      <button
        type="button"
        className="row spacer"
        title={`Step through it\n${failure ?? summary}`}
        onClick={() => void showingErrors(onShow)}
      >
        <VerdictBadge verdict={verdict} />
        <b className="ellipsis">{name}</b>
        <span className={`ellipsis spacer ${failure ? 'bad' : 'muted'}`}>{failure ?? summary}</span>
      </button>
      {children}
      <RemoveButton label={`Delete ${name}`} icon={Trash2} onRemove={onDelete} />
    </li>
  );
}

interface CaseListProps {
  label: string;
  /** The button that makes another, and a line on what a case is. */
  action: ReactNode;
  hint: string;
  children: ReactNode;
}

/** The rules' cases, or the real game's. */
export function CaseList({ label, action, hint, children }: CaseListProps) {
  return (
    <>
      <ul aria-label={label}>{children}</ul>
      <div className="row cases-footer">
        {action}
        <span className="hint">{hint}</span>
      </div>
    </>
  );
}
