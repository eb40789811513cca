import { type Command, MENUS } from './feature.ts';
import { activeTool, all, byOrder, inScope } from './registry.ts';
import { activeDoc } from './state/documents.ts';
import { settleStrokes } from './state/edits.ts';
import { useWorkspace } from './state/workspace.ts';
import { showingErrors } from './ui/notices.ts';

const IS_MAC = /Mac/.test(navigator.platform);

export function findCommand(id: string): Command | undefined {
  return all('commands').find((command) => command.id === id);
}

export function labelOf({ label, subject }: Command): string {
  return [label, subject?.()].filter(Boolean).join(': ');
}

export function isEnabled(command: Command): boolean {
  if (!inScope(command)) return false;
  if (command.standalone) return command.enabled?.() ?? true;
  const doc = activeDoc();
  return doc !== undefined && (command.enabled?.(doc) ?? true);
}

const listeners: ((id: string) => void)[] = [];

/** Hears of each command just before it runs. */
export function onCommand(listener: (id: string) => void): void {
  listeners.push(listener);
}

export async function runCommand(id: string): Promise<void> {
  settleStrokes();
  const command = findCommand(id);
  if (!command || !isEnabled(command)) return;
  for (const listener of listeners) listener(id);
  const doc = activeDoc();
  await showingErrors(() => (command.standalone ? command.run() : command.run(doc!)), {
    topic: command.standalone ? id : `${id} in ${doc!.id}`,
  });
}

/** Each menu's commands for the kind of level in hand, in the groups that lines part. */
export function menus(): { title: string; groups: Command[][] }[] {
  const commands = all('commands').filter(({ kind }) => inScope({ kind }));
  return MENUS.map((title) => {
    const groups: Command[][] = [];
    for (const command of commands.filter(({ menu }) => menu === title).sort(byOrder)) {
      (groups[Math.floor((command.order ?? 99) / 10)] ??= []).push(command);
    }
    return { title, groups: groups.filter(Boolean) };
  });
}

/** A `tool.ID` command for every tool, which gives it a button, a key and a menu entry. */
export function toolCommands(): Command[] {
  return all('tools').map((tool, index) => ({
    id: `tool.${tool.id}`,
    label: tool.label,
    keywords: ['brush'],
    menu: 'Tools',
    order: index / 2,
    keys: tool.keys,
    icon: tool.icon,
    kind: tool.kind,
    mode: tool.mode,
    checked: () => activeTool() === tool,
    run: () => useWorkspace.setState({ toolId: tool.id }),
  }));
}

const KEY_NAMES: Record<string, string> = {
  $mod: IS_MAC ? 'Cmd' : 'Ctrl',
  Control: 'Ctrl',
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
  Equal: '+',
  Minus: '-',
  Period: '.',
  Comma: ',',
  Slash: '/',
  BracketLeft: '[',
  BracketRight: ']',
};

/** "$mod+Shift+p" as "Ctrl+Shift+P". */
export function describeKeys(keys: string): string {
  const name = (key: string) => KEY_NAMES[key] ?? key.replace(/^(Key|Digit)/, '');
  return keys
    .split('+')
    .map((key) => (key.length === 1 ? key.toUpperCase() : name(key)))
    .join('+');
}
