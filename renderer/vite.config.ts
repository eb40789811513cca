import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  logLevel: 'warn',
  plugins: [react()],
  worker: { format: 'es' },
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    target: 'es2023',
    // The content security policy allows no inlined scripts or fonts.
    assetsInlineLimit: 0,
    // One file for all that the first page needs: sixty small ones take 150 ms longer to fetch.
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: 'start', tags: ['$initial'] }] } },
    },
    reportCompressedSize: false,
    // It is read from the user's own disk, never over a network.
    chunkSizeWarningLimit: 2000,
  },
});
