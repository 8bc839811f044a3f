/** The same for every level: whatever comes from a level or a game is put in as text, by the player. */
export const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Transom</title>
<link rel="icon" href="data:,">
<style>
  body { margin: 0; overflow: hidden; background: #101820; color: #f4f1ea; font: 15px/1.5 system-ui, sans-serif; }
  canvas { position: fixed; inset: 0; width: 100%; height: 100%; outline: none; }
  #controls, #status, #players {
    position: fixed; width: fit-content; margin: auto; padding: 8px 16px; border-radius: 8px; background: #101820cc; pointer-events: none;
  }
  #controls { inset: auto 0 24px; animation: fade 1s 8s forwards; }
  #status { inset: 16px auto auto 16px; max-width: 50%; overflow-wrap: anywhere; }
  #players { inset: 16px 16px auto auto; max-width: 25%; max-height: 50%; overflow: hidden; list-style: none; }
  #players li { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  #players li::before { content: "● "; color: var(--color); }
  #players .own::after { content: " (you)"; opacity: 0.6; }
  #naming { position: fixed; inset: 16px auto auto 16px; }
  #naming * { padding: 8px 16px; border: 0; border-radius: 8px; background: #101820cc; color: inherit; font: inherit; }
  #naming input { width: 6em; }
  #naming input::placeholder { color: #f4f1eaaa; }
  #status:not([hidden]) ~ #naming { display: none; }
  progress { position: fixed; inset: 0; width: min(320px, 60%); margin: auto; accent-color: #f4f1ea; }
  #error { position: fixed; inset: 0; margin: 0; padding: 32px; overflow: auto; background: #101820; white-space: pre-wrap; }
  @keyframes fade { to { opacity: 0; } }
</style>
<canvas></canvas>
<progress aria-label="Loading"></progress>
<p id="controls" hidden></p>
<ul id="players" aria-label="Players nearby" hidden></ul>
<p id="status" role="status" hidden></p>
<form id="naming" hidden><input name="name" aria-label="Your name" placeholder="Your name" required> <button>Join</button></form>
<pre id="error" role="alert" hidden></pre>
<script type="module" src="player.js"></script>
</html>
`;
