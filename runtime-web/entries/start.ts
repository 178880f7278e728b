// The first script of a page that can go online. A phone that is to be a controller fetches neither the game's page
// script nor the runtime. Otherwise they run in that order.
const { runtime = "", pageScript, ...data } = document.currentScript?.dataset ?? {};

function load(src: string, dataset = {}): void {
  const script = Object.assign(document.createElement("script"), { src, async: false });
  Object.assign(script.dataset, dataset);
  document.head.append(script);
}

if (/^#pad(=|$)/.test(location.hash)) location.replace(`pad.html${location.hash}`);
else {
  if (pageScript) load(pageScript);
  load(runtime, data);
}

export {};
