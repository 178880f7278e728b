export const MENU_STYLE = `
.menu {
  position: absolute; inset: 0; display: flex; align-items: center; justify-content: center; padding: 8px;
  background: #080a10b8; box-shadow: 0 0 0 100vmax #080a10b8; container-type: size;
}
.menu.see-through { background: none; box-shadow: none; pointer-events: none; }
.panel {
  position: relative; box-sizing: border-box; width: min(22em, 100%); max-height: 100%; padding: .7em; overflow-y: auto;
  overscroll-behavior: contain; border-radius: .9em; background: #161924; pointer-events: auto; touch-action: pan-y;
  box-shadow: inset 0 0 0 1px #ffffff1f, 0 1em 3em #000a; font-size: clamp(13px, 3.9cqmin, 17px); scrollbar-width: thin;
}
.see-through .panel { width: min(15em, 100%); }
h1 { margin: .25em .6em .55em; font-size: 1.2em; overflow-wrap: anywhere; }
.row {
  display: flex; align-items: center; justify-content: space-between; gap: 1em; box-sizing: border-box; width: 100%;
  min-height: 2.4em; padding: 0 .75em; border: 0; border-radius: .5em; outline: 0; background: none; color: inherit;
  font: inherit; text-align: left; cursor: pointer;
}
.row.selected { background: #ffffff17; box-shadow: inset 3px 0 var(--accent); }
.row b { font-weight: 600; overflow-wrap: anywhere; text-align: right; }
.choice { color: var(--accent); }
.binding { min-width: 1em; padding: .15em .55em; border-radius: .35em; background: #303548; box-shadow: 0 2px #0008; }
.row .binding { font-size: .88em; text-align: center; }
.row input { width: 52%; margin: 0; outline: 0; accent-color: var(--accent); }
.panel p {
  margin: .6em .95em .2em; padding-top: .9em; border-top: 1px solid #ffffff1a; color: #9aa2ba; font-size: .78em;
  white-space: pre-line; font-variant-numeric: tabular-nums;
}
.panel p[role=alert] { color: var(--accent); font-size: .9em; }

.pause {
  position: absolute; top: 8px; right: 8px; display: flex; align-items: center; gap: 9px; height: 30px; padding: 0 12px;
  border: 0; border-radius: 21px; outline: 0; background: #1a1d2ad9; box-shadow: inset 0 0 0 1px #ffffff47; color: #fffd;
  font: 13px system-ui, sans-serif; cursor: pointer; visibility: hidden; opacity: 0; transition: opacity .3s, visibility .3s;
}
.pause::before { content: ""; width: 3px; height: 12px; border-inline: 3px solid; }
.pause.shown, .pause:hover, .pause.for-fingers { visibility: visible; opacity: 1; transition: none; }
.pause.for-fingers {
  top: 10px; right: 10px; width: 42px; height: 42px; padding: 0; justify-content: center; background: #1a1d2a8c;
  box-shadow: inset 0 0 0 2px #ffffff47, 0 2px 8px #0006;
}
.pause.for-fingers::before { width: 4px; height: 14px; border-inline-width: 4px; }
.pause.for-fingers span { display: none; }
`;
