import { type ComponentType, useEffect, useState } from 'react';
import { showError } from './notices.ts';

/**
 * A component whose code is loaded when it is first shown. React's `lazy` holds it back for 300 ms,
 * and what is typed for a dialog meanwhile would be lost.
 */
export function deferred<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> & { preload(): Promise<unknown> } {
  let known: { default: ComponentType<Props> } | undefined;
  const loadOnce = async () => (known ??= await load());
  function Deferred(props: Props) {
    const [loaded, setLoaded] = useState(known);
    useEffect(() => void loadOnce().then(setLoaded, showError), []);
    return loaded && <loaded.default {...props} />;
  }
  return Object.assign(Deferred, { preload: loadOnce });
}
