import { CircleAlert, CircleCheck, Info, X } from 'lucide-react';
import { IconButton } from '../ui/buttons.tsx';
import { dismiss, useNotices } from '../ui/notices.ts';

const ICONS = { done: <CircleCheck />, note: <Info />, error: <CircleAlert /> };

export function Notices() {
  return (
    <div className="notices" aria-live="polite">
      {useNotices(({ notices }) => notices).map((notice) => (
        <div
          key={notice.text}
          className={`notice ${notice.tone}`}
          role={notice.tone === 'error' ? 'alert' : 'status'}
        >
          {ICONS[notice.tone]}
          <p>{notice.text}</p>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
