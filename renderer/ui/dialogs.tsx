import * as Radix from '@radix-ui/react-dialog';
import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { createContext, type KeyboardEvent, type ReactNode, use, useState } from 'react';
import { create } from 'zustand';
import { focusCanvas } from '../canvas/focus.ts';
import { Button } from './buttons.tsx';
import { showingErrors } from './notices.ts';

interface OpenDialog {
  id: number;
  content: ReactNode;
  close(): void;
}

const useDialogs = create<{ dialogs: OpenDialog[] }>(() => ({ dialogs: [] }));
const CloseDialog = createContext(() => {});
let lastId = 0;

/** Shows a `Dialog`, and resolves with what it is closed with: undefined if it is dismissed. */
export function openDialog<T = void>(
  render: (close: (result?: T) => void) => ReactNode,
): Promise<T | undefined> {
  return new Promise((resolve) => {
    const id = ++lastId;
    const close = (result?: T) => {
      useDialogs.setState(({ dialogs }) => ({ dialogs: dialogs.filter((each) => each.id !== id) }));
      resolve(result);
    };
    const dialog = { id, content: render(close), close: () => close() };
    useDialogs.setState(({ dialogs }) => ({ dialogs: [...dialogs, dialog] }));
  });
}

/** From the moment that it is asked for, though its code may still be loading. */
export function isDialogOpen(): boolean {
  return useDialogs.getState().dialogs.length > 0;
}

export function Dialogs() {
  return useDialogs(({ dialogs }) => dialogs).map(({ id, content, close }) => (
    <CloseDialog key={id} value={close}>
      {content}
    </CloseDialog>
  ));
}

interface DialogProps {
  title: string;
  /** `large` takes most of the window. */
  width?: number | 'large';
  /** The main button, which Enter presses. A failure is shown and leaves the dialog open. */
  submit?: { label: string; disabled?: boolean; autoFocus?: boolean; run(): unknown };
  /** Further buttons, before Cancel. */
  actions?: ReactNode;
  children: ReactNode;
}

/** On an option that is chosen already, or a control that Space works, Enter accepts the dialog. */
function submitFromChoice(event: KeyboardEvent<HTMLFormElement>): void {
  const isChoice = (event.target as Element).matches('[aria-pressed=true], select, [data-choice]');
  if (event.key !== 'Enter' || !isChoice) return;
  event.preventDefault();
  event.currentTarget.requestSubmit();
}

function returnFocus(opener: Element | null): void {
  if (opener?.isConnected && opener !== document.body) (opener as HTMLElement).focus();
  else if (!isDialogOpen()) focusCanvas();
}

export function Dialog({ title, width = 440, submit, actions, children }: DialogProps) {
  const close = use(CloseDialog);
  // There is no trigger for Radix to return to, so the focus goes back to where it was.
  const [opener] = useState(document.activeElement);
  return (
    <Radix.Root open onOpenChange={close}>
      <Radix.Portal>
        {/* Not Radix's overlay, whose scroll lock restyles the whole page. Ours never scrolls. */}
        <div className="dialog-backdrop" />
        <Radix.Content
          className={clsx('dialog', width === 'large' && width)}
          style={width === 'large' ? undefined : { width }}
          aria-describedby={undefined}
          onInteractOutside={(event) => (submit || actions) && event.preventDefault()}
          onCloseAutoFocus={() => returnFocus(opener)}
        >
          <Radix.Title>{title}</Radix.Title>
          <form
            onKeyDown={submitFromChoice}
            onSubmit={(event) => {
              event.preventDefault();
              if (submit && !submit.disabled) void showingErrors(submit.run);
            }}
          >
            <div className="dialog-body">{children}</div>
            {(submit || actions) && (
              <div className="dialog-actions">
                {actions}
                <Button onClick={close}>Cancel</Button>
                {submit && (
                  <Button
                    type="submit"
                    tone="primary"
                    disabled={submit.disabled}
                    autoFocus={submit.autoFocus}
                  >
                    {submit.label}
                  </Button>
                )}
              </div>
            )}
          </form>
          <Button className="icon dialog-close" icon={X} aria-label="Close" onClick={close} />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** Resolves with the label pressed, or undefined on Cancel. The first choice is the safe one. */
export function ask<const T extends string>(title: string, message: ReactNode, choices: T[]) {
  const [safe, ...others] = choices;
  return openDialog<T>((close) => (
    <Dialog
      title={title}
      width={500}
      submit={{ label: safe, autoFocus: true, run: () => close(safe) }}
      actions={others.map((choice) => (
        <Button key={choice} onClick={() => close(choice)}>
          {choice}
        </Button>
      ))}
    >
      <div className="prose">{message}</div>
    </Dialog>
  ));
}

/** For a step that cannot be taken back. Cancel has the focus, so a stray Enter does not agree. */
export async function confirmAction(title: string, message: string, label: string) {
  const agreed = await openDialog<boolean>((close) => (
    <Dialog title={title} width={500} submit={{ label, run: () => close(true) }}>
      <div className="prose">{message}</div>
    </Dialog>
  ));
  return agreed === true;
}
