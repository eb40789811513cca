import type { LucideIcon } from 'lucide-react';
import type { KeyboardEvent } from 'react';

interface Row {
  label: string;
  detail?: string;
  icon: LucideIcon;
  run(): void;
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const item = event.currentTarget.parentElement;
  const next = { ArrowUp: item?.previousElementSibling, ArrowDown: item?.nextElementSibling };
  if (!(event.key in next)) return;
  event.preventDefault();
  next[event.key as keyof typeof next]?.querySelector('button')?.focus();
}

/** One stop for Tab. The arrow keys move within it. */
export function FileList({ label, rows, empty }: { label: string; rows: Row[]; empty: string }) {
  if (rows.length === 0) return <p className="file-list empty">{empty}</p>;
  return (
    <ul className="file-list" aria-label={label}>
      {rows.map(({ label, detail, icon: Icon, run }, index) => (
        <li key={`${detail}/${label}`}>
          <button type="button" tabIndex={index ? -1 : 0} onClick={run} onKeyDown={moveFocus}>
            <Icon />
            <span className="ellipsis">{label}</span>
            {detail && <span className="hint ellipsis">{detail}</span>}
          </button>
        </li>
      ))}
    </ul>
  );
}
