/** The level is always drawn on a dark screen, as in the game, so these suit both themes. */
export const COLOURS = {
  screen: '#05060f',
  ink: '#0b0d17',
  text: '#f4f6ff',
  muted: '#8a91ad',
  grid: '#ffffff1c',
  open: '#3ddc97',
  hit: '#ff5d6c',
  warning: '#ffb84d',
  focus: '#5cc8ff',
  sprite: '#ffd93b',
  mask: '#c58bff',
} as const;
