import { InputError } from '../../src/base/errors.ts';

/** `instead` says what the user can do if the browser refuses. */
export async function writeClipboard(
  text: string,
  instead = 'Allow this page to use it, and try again.',
): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    throw new InputError(`The browser refused the clipboard. ${instead}`);
  }
}

export async function readClipboard(): Promise<string> {
  try {
    return await navigator.clipboard.readText();
  } catch {
    throw new InputError('The browser refused the clipboard. Paste with the keyboard instead.');
  }
}
