// The first script of a page that can go online. A phone that is to be a controller never fetches the runtime.
const { runtime = "", ...data } = document.currentScript?.dataset ?? {};

if (/^#pad(=|$)/.test(location.hash)) location.replace(`pad.html${location.hash}`);
else {
  const script = Object.assign(document.createElement("script"), { src: runtime });
  Object.assign(script.dataset, data);
  document.head.append(script);
}

export {};
