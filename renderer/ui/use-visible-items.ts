import { type UIEvent, useState } from 'react';
import { useSize } from './use-size.ts';

/**
 * For a long list that renders only what is in view: the items from `first` up to `end`, and the
 * props for the element that scrolls. `pitch` is the distance from one item to the next.
 */
export function useVisibleItems(count: number, pitch: number, way: 'across' | 'down') {
  const [{ width, height }, measure] = useSize();
  const [scrolled, setScrolled] = useState(0);
  const first = Math.min(scrolled, count - 1);
  const room = way === 'down' ? height : width;
  const end = Math.min(count, first + Math.ceil(room / pitch) + 1);
  const onScroll = ({ currentTarget: { scrollTop, scrollLeft } }: UIEvent) =>
    setScrolled(Math.floor((way === 'down' ? scrollTop : scrollLeft) / pitch));
  return {
    first,
    end,
    room,
    scrollerProps: { ref: measure, onScroll },
    /** The indexes to render: those in view, and the chosen one, which the list names by its id. */
    indexesWith(chosen: number): number[] {
      const inView = Array.from({ length: end - first }, (_, step) => first + step);
      return [...new Set([...inView, chosen])].filter((index) => index >= 0).sort((a, b) => a - b);
    },
  };
}
