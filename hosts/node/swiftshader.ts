import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { delimiter, join } from 'node:path';
import { chromiumFolders } from './chromium.ts';

const MANIFEST = 'vk_swiftshader_icd.json';
/** Linux's value, which `os.constants.dlopen` leaves out. */
const RTLD_NODELETE = 0x1000;

/**
 * Lists Chromium's software driver beside the machine's own, which Dawn prefers. Call it before Dawn looks for adapters.
 * Only Linux needs it: macOS always has Metal, and Windows has a software adapter of its own.
 */
export function offerSwiftShader(): void {
  if (process.platform !== 'linux') return;
  const folder = chromiumFolders().find((candidate) => existsSync(join(candidate, MANIFEST)));
  if (!folder) return;
  process.env.VK_ADD_DRIVER_FILES = [process.env.VK_ADD_DRIVER_FILES, join(folder, MANIFEST)].filter(Boolean).join(delimiter);
  // The machine may have no Vulkan loader, or one too old to know that variable. Dawn asks for it by name, and gets this one.
  preload(join(folder, 'libvulkan.so.1'));
}

function preload(library: string): void {
  try {
    process.dlopen({ exports: {} }, library, constants.dlopen.RTLD_LAZY | RTLD_NODELETE);
  } catch {
    // Node always objects that the library is no addon, and closes it. RTLD_NODELETE keeps it loaded.
  }
}
