/** `--unit` is about a thumb's width. A cluster is placed by its centre, which is also how a moved one is stored. */
export const TOUCH_STYLE = `
.touch { position: absolute; inset: 0; pointer-events: none; container-type: size; }
.cluster {
  --unit: clamp(36px, 15cqmin, 68px); --low: calc(var(--unit) * 1.75); --side: calc(var(--unit) * 1.65);
  position: absolute; translate: -50% -50%; width: calc(var(--unit) * 2.7); height: calc(var(--unit) * 2.7);
  top: calc(100% - var(--low)); border-radius: 50%; pointer-events: auto;
}
@container (orientation: portrait) { .cluster { --low: max(var(--unit) * 2.9, 22cqh); } }
@container (orientation: landscape) { .cluster { --side: calc(var(--unit) * 1.5); opacity: .7; } }
.cluster:not(:has(.key:not([hidden]))) { display: none; }
.arranging .cluster { outline: 2px dashed var(--accent); outline-offset: 4px; }
.key, .knob, .level, .steer {
  background: #1a1d2a8c; box-shadow: inset 0 0 0 2px #ffffff47, 0 2px 8px #0006; color: #fffd;
}
.key, .knob, .level {
  box-sizing: border-box; position: absolute; display: grid; place-items: center; width: var(--unit); height: var(--unit);
  border-radius: 50%; font-weight: 700; line-height: 1.05; text-align: center;
  font-size: calc(var(--size, var(--unit)) * clamp(.13, 1.1 / var(--letters, 1), .34)); overflow-wrap: anywhere; transition: background .06s, scale .06s;
}
.key.held { background: var(--accent); color: #14161f; scale: .93; }
.up, .north { top: 0; } .down, .south { bottom: 0; } .left, .west { left: 0; } .right, .east { right: 0; }
.up, .down, .north, .south, .knob, .level { left: calc(50% - var(--unit) / 2); }
.left, .right, .west, .east, .knob, .level { top: calc(50% - var(--unit) / 2); }

.faces { left: calc(100% - var(--side)); }
.faces .south { --size: calc(var(--unit) * 1.3); width: var(--size); height: var(--size); }
.faces .south { left: calc(50% - var(--size) / 2); bottom: calc(var(--unit) * -.3); }

.steer { left: var(--side); }
.steer .key { background: none; box-shadow: none; }
.steer .key::before {
  content: ""; width: 32%; height: 22%; background: currentColor; clip-path: polygon(50% 0, 100% 100%, 0 100%);
}
.steer .key.held { background: var(--accent); scale: .85; }
.down { rotate: 180deg; } .left { rotate: -90deg; } .right { rotate: 90deg; }
.knob { background: #f2f4ffb8; box-shadow: 0 3px 10px #0008; transform: scale(1.15); }
.level { background: #f2f4ffd0; color: #14161f; --size: calc(var(--unit) * .9); }
.tilt-note { position: absolute; inset: auto 0 100%; padding: .4em; font-size: calc(var(--unit) * .22); text-align: center; }
[data-steering=stick] .steer .key { color: #fff6; scale: .7; transform: translateY(-22%); }
.touch:not([data-steering=stick]) .knob, .touch:not([data-steering=tilt]) .level,
[data-steering=tilt] :is(.left, .right) { display: none; }
[data-steering=tilt] .steer .key { transform: translateY(-12%); }

.extras {
  --gap: calc(var(--unit) * .81); --across: 0px; --down: var(--gap);
  width: calc(var(--unit) * 1.1 + var(--across) * 2); height: calc(var(--unit) * .66 + var(--down) * 2);
  border-radius: calc(var(--unit) * .33); left: calc(var(--unit) * .65); top: calc(var(--unit) * 1.7);
}
@container (orientation: portrait) {
  .extras { --across: calc(var(--unit) * 1.25); --down: 0px; left: 50%; top: calc(100% - var(--unit) * .6); }
}
.touch:not(.arranging) .extras { pointer-events: none; }
.extras .key {
  left: calc(var(--across) * var(--slot)); top: calc(var(--down) * var(--slot)); pointer-events: auto;
  width: calc(var(--unit) * 1.1); height: calc(var(--unit) * .66); border-radius: var(--unit);
  font-size: calc(var(--unit) * clamp(.14, 1.5 / var(--letters, 1), .25));
}
.l { --slot: 0; } .start { --slot: 1; } .r { --slot: 2; }
`;
