import { activeTool, all, inScope, useScope } from '../../registry.ts';
import { useActive } from '../../state/documents.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { Thumbnail } from '../../ui/Thumbnail.tsx';
import { Button, CommandButton, Tip } from '../../ui/buttons.tsx';
import { setStamp, useBrush } from './brush-state.ts';
import { readyToPaint } from './paint-tools.ts';

function Stamps() {
  const stamps = useBrush(({ recentStamps }) => recentStamps);
  const inHand = useBrush(({ stamp }) => stamp);
  const level = useActive((doc) => doc.level)!;
  if (stamps.length === 0) return null;
  return (
    <div className="row" role="group" aria-label="Stamps">
      {stamps.map((stamp, index) => (
        <Tip key={index} text={`Stamp of ${stamp.width}×${stamp.height} cells`}>
          <Button
            className="stamp"
            aria-label={`Stamp ${index + 1}`}
            aria-pressed={stamp === inHand}
            onClick={() => {
              setStamp(stamp);
              readyToPaint();
            }}
          >
            <Thumbnail level={level} grid={stamp} width={40} height={32} />
          </Button>
        </Tip>
      ))}
    </div>
  );
}

export function Toolbar() {
  useScope();
  useWorkspace(({ toolId }) => toolId);
  const { leftRight, topBottom } = useBrush(({ mirror }) => mirror);
  return (
    <>
      <div className="tool-grid">
        {all('tools')
          .filter(inScope)
          .map(({ id }) => (
            <CommandButton key={id} command={`tool.${id}`} aria-pressed={id === activeTool().id} />
          ))}
        {inScope({ kind: 'maze' }) && <CommandButton command="level.pellets" />}
        <CommandButton command="mirror.leftRight" aria-pressed={leftRight} />
        <CommandButton command="mirror.topBottom" aria-pressed={topBottom} />
      </div>
      <Stamps />
    </>
  );
}
