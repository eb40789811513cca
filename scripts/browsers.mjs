/** The programs on the PATH that can show the window, best first. */
export const BROWSERS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'chrome',
  'msedge',
  'Google Chrome for Testing',
];
