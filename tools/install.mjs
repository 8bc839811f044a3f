// Installs the dependencies, unless those in node_modules are already the ones that the lock file names. Run it through npm.
import { existsSync, readFileSync } from 'node:fs';
import { node } from './run.mjs';

function readJson(path) {
  const url = new URL(`../${path}`, import.meta.url);
  return existsSync(url) ? JSON.parse(readFileSync(url, 'utf8')) : undefined;
}

/** An optional package is one built for a particular platform, and may rightly be absent. */
function isInstalled([folder, { version, optional }]) {
  return optional || readJson(`${folder || '.'}/package.json`)?.version === version;
}

if (!Object.entries(readJson('package-lock.json').packages).every(isInstalled)) {
  node(process.env.npm_execpath, 'ci', '--include=dev', '--include=optional', '--no-audit', '--no-fund');
}
