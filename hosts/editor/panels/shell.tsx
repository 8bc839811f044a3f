import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { hideOrShow } from './commands.ts';
import { Splitter } from './controls/splitter.tsx';
import type { Desk } from './desk.ts';
import { Dock } from './dock.tsx';
import { Inspector } from './inspector/inspector.tsx';
import { Stage } from './stage.tsx';
import { ShortcutSheet } from './toolbar/shortcut-sheet.tsx';
import { Toolbar } from './toolbar/toolbar.tsx';
import { Tree } from './tree/tree.tsx';

export function Shell(desk: Desk): VNode {
  const { isHidden, tab, showsShortcuts } = desk.layout;
  const [left, right, bottom] = [useSignal(Math.min(228, innerWidth / 5)), useSignal(Math.min(308, innerWidth / 3.2)), useSignal(220)];
  const sizes = { '--left': `${left.value}px`, '--right': `${right.value}px`, '--bottom': tab.value ? `${bottom.value}px` : 'auto' };
  return (
    <>
      <div class="shell" style={sizes} hidden={isHidden.value}>
        <Toolbar {...desk} />
        <Tree {...desk} />
        <Stage {...desk} />
        <Dock {...desk} />
        <Inspector {...desk} />
        <Splitter label="Width of the tree" side="left" size={left} />
        <Splitter label="Width of the inspector" side="right" size={right} />
        {tab.value && <Splitter label="Height of the dock" side="bottom" size={bottom} />}
        {showsShortcuts.value && <ShortcutSheet {...desk} />}
      </div>
      {isHidden.value && (
        <button type="button" class="way-back" onClick={() => hideOrShow(desk)}>
          Show the editor <kbd>F9</kbd>
        </button>
      )}
    </>
  );
}
