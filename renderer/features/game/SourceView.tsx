import { clsx } from 'clsx';
import { memo, useLayoutEffect, useMemo, useRef, useState } from 'react';
import type { SourcePlace } from '../../../src/machines/symbols.ts';
import { CodeLine, type LineMark, markOf } from '../debugger/api.ts';
import { toggleBreakpoint } from './debuggee.ts';
import { useGame } from './state.ts';

/** In pixels. Only the lines in view are made, since a game's file may have thousands. */
const LINE_HEIGHT = 16;
const SPARE_LINES = 5;
const MARGIN_LINES = 2;
/** In characters. A longer line may be cut short, and has a tip. */
const NARROW_LINE = 32;
const LONGEST_LINE = 200;
const DEEPEST_INDENT = 5;

interface LineProps extends SourcePlace {
  text: string;
  mark: LineMark;
  /** The user has turned to it, from a finding or from the call stack. */
  isBrowsed: boolean;
  hasCode: boolean;
  breaks: boolean;
  takesTab: boolean;
}

const Line = memo(function Line(props: LineProps) {
  const { file, line, text, mark, isBrowsed, hasCode, breaks, takesTab } = props;
  const marker = /\.[ch]$/i.test(file) ? /\/[/*]/ : /;/;
  // A marker inside a string starts no comment.
  const at = text.replace(/'[^']*'|"[^"]*"/g, (string) => ' '.repeat(string.length)).search(marker);
  const [code, comment] = at < 0 ? [text] : [text.slice(0, at), text.slice(at)];
  return (
    <CodeLine
      {...{ mark, breaks }}
      className={clsx({ idle: !hasCode, browsed: isBrowsed })}
      title={text.length > NARROW_LINE ? text.trim() : undefined}
      tabIndex={takesTab ? 0 : -1}
      style={{ top: (line - 1) * LINE_HEIGHT }}
      onClick={() => (hasCode || breaks) && toggleBreakpoint({ on: 'line', file, line })}
    >
      <small>{line}</small>
      {code}
      <span className="muted">{comment}</span>
    </CodeLine>
  );
});

/** Games are indented deeply and the panel is narrow, so each depth takes one space. */
function narrowed(text: string): string[] {
  const lines = text.replaceAll('\t', '    ').split(/\r\n?|\n/);
  const indents = lines.map((line) => line.search(/\S/));
  const depths = [...new Set([0, ...indents.filter((indent) => indent > 0)])].sort((a, b) => a - b);
  return lines.map((line, index) => {
    const depth = Math.min(depths.indexOf(indents[index]), DEEPEST_INDENT);
    return (
      ' '.repeat(depth > 0 ? depth + 1 : 0) +
      line.trim().slice(0, LONGEST_LINE).replace(/\s+/g, ' ')
    );
  });
}

/** One of the game's files, scrolled to `line`. */
export function SourceView({ file, line }: SourcePlace) {
  const built = useGame((state) => state.built);
  const breakpoints = useGame((state) => state.choices.breakpoints) ?? [];
  const stack = useGame(({ listed }) =>
    listed?.stack.map(({ place }) => (place?.file === file ? place.line : 0)).join(),
  );
  const { lines, withCode } = useMemo(() => {
    const places = built?.symbols.lines.flatMap((each) => (each.code ? [each, each.macro] : []));
    return {
      lines: narrowed(built?.sources.find(({ path }) => path === file)?.text ?? ''),
      withCode: new Set(places?.map((place) => (place?.file === file ? place.line : 0))),
    };
  }, [built, file]);
  const box = useRef<HTMLDivElement>(null);
  const [[top, bottom], setInView] = useState<number[]>([0, 0]);
  const measure = () => {
    const { scrollTop, clientHeight } = box.current!;
    setInView([scrollTop, scrollTop + clientHeight].map((y) => Math.floor(y / LINE_HEIGHT)));
  };

  useLayoutEffect(() => {
    const scroller = box.current!;
    const reveal = () => {
      const above = (line - 1) * LINE_HEIGHT - scroller.scrollTop;
      const room = scroller.clientHeight - LINE_HEIGHT;
      const margin = MARGIN_LINES * LINE_HEIGHT;
      if (above < margin || above > room - margin) scroller.scrollTop += above - room / 2;
      measure();
    };
    reveal();
    const observer = new ResizeObserver(reveal);
    observer.observe(scroller);
    return () => observer.disconnect();
  }, [file, line, lines]);

  const stackLines = (stack ?? '').split(',').map(Number);
  const first = Math.max(top - SPARE_LINES, 0);
  const tabStop = line > top && line <= bottom ? line : top + 1;
  return (
    <div
      className="routine game-source"
      ref={box}
      role="group"
      aria-label="Source. Press a line to break on it."
      onScroll={measure}
    >
      <div style={{ height: lines.length * LINE_HEIGHT }}>
        {lines.slice(first, bottom + SPARE_LINES).map((text, index) => {
          const at = first + index + 1;
          return (
            <Line
              key={at}
              {...{ file, text }}
              line={at}
              mark={markOf(at, stackLines)}
              isBrowsed={at === line}
              hasCode={withCode.has(at)}
              breaks={breakpoints.some(
                (each) => each.on === 'line' && each.file === file && each.line === at,
              )}
              takesTab={at === tabStop}
            />
          );
        })}
      </div>
    </div>
  );
}
