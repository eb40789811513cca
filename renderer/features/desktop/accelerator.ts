const NAMES: Record<string, string> = {
  $mod: 'CmdOrCtrl',
  ' ': 'Space',
  Equal: '=',
  Minus: '-',
  Period: '.',
  Comma: ',',
  Slash: '/',
  Backslash: '\\',
  BracketLeft: '[',
  BracketRight: ']',
};

/** Keys as tinykeys spells them, as Electron does: "$mod+Shift+p" is "CmdOrCtrl+Shift+P". */
export function acceleratorOf(keys: string): string {
  const name = (key: string) => NAMES[key] ?? key.replace(/^(Key|Digit|Arrow)/, '');
  return keys
    .split('+')
    .map(name)
    .map((key) => (key.length === 1 ? key.toUpperCase() : key))
    .join('+');
}
