// Runs every check. Arguments go to vitest.
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { findPostgres, findRedis } from './find-servers.mjs';
import { node, nodeAlongside, run } from './run.mjs';

/** Node 20 cannot import TypeScript, so this one module is compiled on the spot. */
function importChromiumFinder() {
  const entryPoints = [fileURLToPath(new URL('../hosts/node/chromium.ts', import.meta.url))];
  const [{ text }] = buildSync({ entryPoints, write: false }).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(text)}`);
}

function installChromium() {
  console.error('No Chromium was found, so it is being installed.');
  if (process.getuid?.() === 0 && isDebian()) {
    aptInstall('chromium');
  } else {
    node('node_modules/playwright/cli.js', 'install', 'chromium', '--no-shell', ...(process.getuid?.() === 0 ? ['--with-deps'] : []));
  }
}

/** Without these, the tests that need them are skipped. */
function installServers() {
  const missing = [findPostgres() ? [] : 'postgresql', findRedis() ? [] : 'redis-server'].flat();
  if (missing.length === 0) return;
  console.error(`Installing ${missing.join(' and ')}, for the tests of shared play.`);
  aptInstall(...missing);
}

function aptInstall(...packages) {
  run('apt-get', ['update']);
  run('apt-get', ['install', '--yes', '--no-install-recommends', ...packages], { DEBIAN_FRONTEND: 'noninteractive' });
}

/** Ubuntu does not count: its chromium package is a snap. */
function isDebian() {
  return existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));
}

const { findChromium } = await importChromiumFinder();
if (!findChromium()) installChromium();
if (process.env.TRANSOM_REQUIRE_SERVERS) installServers();
node('build.mjs');
node('node_modules/@biomejs/biome/bin/biome', 'check', '--error-on-warnings', '.');
node('node_modules/typescript/bin/tsc');

const VITEST = ['node_modules/vitest/vitest.mjs', 'run'];
const chosen = process.argv.slice(2);
if (chosen.length > 0) node(...VITEST, ...chosen);
else await nodeAlongside([...VITEST, '--project=!drawing'], [...VITEST, '--project=drawing']);
