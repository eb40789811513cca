import { all } from '../registry.ts';
import { Items } from '../shell/Items.tsx';
import './canvas.css';
import { focusCanvas } from './focus.ts';
import { runViewport } from './viewport.ts';

function attach(root: HTMLDivElement) {
  if (document.activeElement === document.body) focusCanvas();
  return runViewport(root);
}

export function LevelCanvas() {
  return (
    <div className="viewport" ref={attach}>
      <canvas className="ruler top" aria-hidden />
      <canvas className="ruler left" aria-hidden />
      <canvas className="layer tiles" aria-hidden />
      <canvas
        id="level-canvas"
        className="layer surface"
        role="application"
        aria-label="Level. The arrow keys move the cursor, and Enter uses the tool."
        tabIndex={0}
      />
      <div className="layer canvas-items">
        <Items of={all('canvasItems')} />
      </div>
    </div>
  );
}
