/** On top of the on-screen pad's and the menu's. Here the pad has the whole screen, so its parts are larger. */
export const CONTROLLER_STYLE = `
[hidden] { display: none !important; }
.controller {
  all: initial; --accent: #ffd166; position: fixed; inset: 0; overflow: hidden; color: #eef1fa;
  background: radial-gradient(circle at 50% 0, color-mix(in srgb, var(--accent) 30%, #10121a), #10121a 70%) #10121a;
  font: 16px/1.35 system-ui, sans-serif; color-scheme: dark; touch-action: none; user-select: none;
  -webkit-user-select: none; -webkit-touch-callout: none; -webkit-tap-highlight-color: transparent;
}
.safe {
  position: absolute; container-type: size;
  inset: env(safe-area-inset-top) env(safe-area-inset-right) env(safe-area-inset-bottom) env(safe-area-inset-left);
}
header { position: absolute; inset: 14px 64px auto; display: grid; justify-items: center; gap: 4px; text-align: center; }
.seat {
  width: 1.5em; border-radius: 50%; background: var(--accent); color: #14161f; font: 800 15cqmin/1.5 system-ui, sans-serif;
}
header small { max-width: 24em; color: #b4bbd0; }
.menu-button, .settings {
  position: absolute; top: 10px; width: 46px; height: 46px; padding: 0; border: 0; border-radius: 50%;
  background: #1a1d2a8c; color: #fffd; box-shadow: inset 0 0 0 2px #ffffff47; font: 700 20px/1 system-ui, sans-serif;
}
.settings { left: 10px; }
.menu-button { right: 10px; }
.menu-button::before { content: ""; position: absolute; inset: 15px 16px; border-inline: 5px solid; }
.controller .cluster { --unit: clamp(40px, 16cqmin, 96px); opacity: 1; }
@container (orientation: landscape) {
  .controller .cluster { --unit: clamp(40px, min(22cqh, 11.5cqw), 110px); --side: calc(var(--unit) * 1.75); }
  .controller .extras { flex-direction: row; left: 50%; top: calc(100% - var(--unit) * .7); --unit: min(16cqh, 8cqw); }
}
.joining {
  position: absolute; inset: 0; display: grid; place-content: center; gap: 14px; padding: 24px; background: #10121ae8;
  text-align: center;
}
.joining p { max-width: 20em; margin: 0 auto; font-size: 19px; }
.joining input, .joining button { padding: .6em; border: 0; border-radius: .5em; font: 700 20px system-ui, sans-serif; }
.joining input { min-width: 0; background: #fff; color: #14161f; text-align: center; text-transform: uppercase; }
.joining input { user-select: text; -webkit-user-select: text; }
.joining button { background: var(--accent); color: #14161f; }
`;
