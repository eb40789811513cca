import { defineConfig } from 'vite';

// CommonJS in small chunks starts fastest: a command loads only what it needs.
export default defineConfig({
  logLevel: 'warn',
  ssr: { noExternal: true, external: ['v86'] },
  build: {
    ssr: 'src/cli/main.ts',
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: {
      output: { format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: '[name]-[hash].cjs' },
    },
  },
});
