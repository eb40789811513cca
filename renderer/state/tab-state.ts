import { create } from 'zustand';
import { type DocRef, getDoc, useActive } from './documents.ts';

/** What one feature keeps for each tab. It lasts as long as the tab does. */
export interface TabState<T> {
  /** Undefined until it is set, and once the tab has closed. */
  get(doc: DocRef | undefined): T | undefined;
  /** Replaces the tab's value, and disposes of the one before. A closed tab disposes of it at once. */
  set(doc: DocRef, value: T | undefined): void;
  /** The tab's value, which `make` gives the first time. */
  obtain(doc: DocRef, make: () => T): T;
  /** A hook for the active tab's value. It re-renders only when the picked value changes. */
  use<Picked>(pick: (value: T | undefined) => Picked): Picked;
  /** Hears of every `set`. */
  subscribe(listener: () => void): () => void;
}

/** `dispose` is for a value that holds a worker, a watcher or a timer. */
export function tabState<T>(dispose?: (value: T) => void): TabState<T> {
  const values = new WeakMap<AbortSignal, T | undefined>();
  const useChanges = create(() => 0);

  function get(doc: DocRef | undefined): T | undefined {
    const closed = getDoc(doc?.id)?.closed;
    return closed && values.get(closed);
  }

  function replace(closed: AbortSignal, value: T | undefined): void {
    const before = values.get(closed);
    values.set(closed, value);
    if (before !== undefined && before !== value) dispose?.(before);
  }

  function set(doc: DocRef, value: T | undefined): void {
    const closed = getDoc(doc.id)?.closed;
    if (!closed) return void (value !== undefined && dispose?.(value));
    if (!values.has(closed)) closed.addEventListener('abort', () => replace(closed, undefined));
    replace(closed, value);
    useChanges.setState((count) => count + 1);
  }

  function obtain(doc: DocRef, make: () => T): T {
    const known = get(doc);
    if (known !== undefined) return known;
    const made = make();
    set(doc, made);
    return made;
  }

  function useValue<Picked>(pick: (value: T | undefined) => Picked): Picked {
    const id = useActive((doc) => doc.id);
    return useChanges(() => pick(id === undefined ? undefined : get({ id })));
  }

  return { get, set, obtain, use: useValue, subscribe: (hear) => useChanges.subscribe(hear) };
}
