export { withLoadedArt } from './follow-art.ts';
