name: Packages

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - name: Install and build
        run: npm ci
      - name: Download Electron
        run: node node_modules/electron/install.js
      - name: Smoke test
        run: ${{ runner.os == 'Linux' && 'xvfb-run --auto-servernum' || '' }} npx vitest run test/electron/smoke.test.ts
        env:
          TILEPROBE_REQUIRE_ELECTRON: 'true'
      - name: Package
        run: npx electron-builder --publish never
      - uses: actions/upload-artifact@v4
        with:
          name: tileprobe-${{ runner.os }}
          path: release/tileprobe-*
          if-no-files-found: error
