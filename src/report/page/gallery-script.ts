import { type Html, html } from "./html.ts";

/** The page's one script. It unpacks entries that were escaped when the report was written, and builds no markup itself. */
export const GALLERY_SCRIPT: Html = html`
(() => {
  const list = document.getElementById("gallery");
  if (!list) return;
  const [search, status, more] = ["search", "status", "more"].map((name) => document.getElementById("gallery-" + name));
  const box = search.querySelector("input");
  const PAGE = 50;
  const first = [...list.children].map((entry) => entry.outerHTML);
  const packs = [...document.querySelectorAll("script[data-anchors]")];
  const unpacked = new Map();
  const parser = document.createElement("template");
  let wanted = first.length;
  let latest = 0;

  function unpack(pack) {
    if (!unpacked.has(pack)) {
      const bytes = Uint8Array.from(atob(pack.textContent), (character) => character.charCodeAt(0));
      const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
      unpacked.set(pack, new Response(text).json());
    }
    return unpacked.get(pack);
  }

  function parse(source) {
    parser.innerHTML = source;
    return parser.content.firstElementChild;
  }

  function matches(source, words) {
    const line = parse(source.slice(0, source.indexOf("</summary>"))).textContent.toLowerCase();
    return words.every((word) => line.includes(word));
  }

  async function show() {
    const run = ++latest;
    const words = box.value.toLowerCase().split(" ").filter(Boolean);
    const found = first.filter((source) => matches(source, words));
    for (const pack of packs) {
      if (found.length > wanted) break;
      found.push(...(await unpack(pack)).filter((source) => matches(source, words)));
      if (run !== latest) return;
    }
    const shown = new Map([...list.children].map((entry) => [entry.id, entry]));
    list.replaceChildren(...found.slice(0, wanted).map(parse).map((entry) => shown.get(entry.id) ?? entry));
    more.hidden = found.length <= wanted;
    status.textContent = words.length === 0 ? "" : more.hidden ? found.length + " found." : "The first " + wanted + " found.";
  }

  async function follow(hash) {
    const id = hash.slice(1);
    if (!document.getElementById(id)) {
      const pack = packs.find((candidate) => candidate.dataset.anchors.split(" ").includes(id));
      const source = (pack ? await unpack(pack) : first).find((entry) => entry.startsWith('<details id="' + id + '"'));
      if (source && !document.getElementById(id)) list.prepend(parse(source));
    }
    const entry = document.getElementById(id);
    if (entry?.parentElement !== list) return;
    entry.open = true;
    entry.scrollIntoView();
    entry.firstElementChild.focus();
  }

  search.hidden = first.length < 10 && packs.length === 0;
  more.hidden = packs.length === 0;
  box.addEventListener("input", () => { wanted = PAGE; show(); });
  more.addEventListener("click", () => { wanted += PAGE; show(); });
  addEventListener("hashchange", () => follow(location.hash));
  follow(location.hash);
})();
`;
