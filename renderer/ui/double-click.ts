const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_REACH = 4;

/**
 * One click is enough to close a dialog or to leave a folder in it, but people click twice. The
 * second click would land on whatever is there now, and on the level it would paint.
 */
export function stopClicksFallingThrough(): void {
  let first: PointerEvent | undefined;
  let isStray = false;
  const onPress = (event: PointerEvent) => {
    isStray =
      first !== undefined &&
      !(first.target as Element).isConnected &&
      event.timeStamp - first.timeStamp < DOUBLE_CLICK_MS &&
      Math.hypot(event.x - first.x, event.y - first.y) < DOUBLE_CLICK_REACH;
    first = (event.target as Element).closest('[role=dialog], [role=menu], .welcome')
      ? event
      : undefined;
    if (isStray) event.stopPropagation();
  };
  addEventListener('pointerdown', onPress, true);
  addEventListener(
    'click',
    (event) => isStray && event.detail > 1 && event.stopPropagation(),
    true,
  );
}
