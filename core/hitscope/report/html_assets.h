#pragma once

/// The fixed parts of the HTML report. It loads nothing, so it works offline and as an attachment.
namespace hitscope {

constexpr const char* htmlHead = R"html(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<style>
:root { --page: #f6f7f9; --card: #fff; --ink: #1b2029; --quiet: #5b6575; --rule: #d9dde4; --bad: #b3188a; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #14171d; --card: #1e222b; --ink: #e8ecf2; --quiet: #9aa5b6; --rule: #333a47; --bad: #ff7ade;
          color-scheme: dark; }
}
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--page); max-width: 1120px;
       margin: 0 auto; padding: 24px; overflow-wrap: anywhere; }
h1 { font-size: 26px; margin: 0; }
h2 { font-size: 19px; margin: 28px 0 4px; }
h3 { font-size: 15px; font-weight: 600; margin: 0 0 10px; }
p { margin: 8px 0; }
img { max-width: 100%; height: auto; border-radius: 6px; }
.quiet, dt, figcaption, #count { color: var(--quiet); font-size: 13px; }
.scene img { max-height: 72vh; width: auto; }
.totals { display: flex; flex-wrap: wrap; gap: 12px; margin: 12px 0; }
.totals div, article { background: var(--card); border: 1px solid var(--rule); border-radius: 8px; padding: 12px 16px; }
.totals b { display: block; font-size: 26px; }
.totals .bad b { color: var(--bad); }
form { display: flex; flex-wrap: wrap; gap: 8px 16px; align-items: center; padding: 10px 0; position: sticky; top: 0;
       background: var(--page); }
input, select, button { font: inherit; padding: 4px 8px; }
article { display: flex; flex-wrap: wrap; gap: 16px; margin: 10px 0; break-inside: avoid; }
article > div:first-child { flex: 1 1 320px; }
dl { display: flex; flex-wrap: wrap; gap: 6px 24px; margin: 0; }
dd { margin: 0; font-variant-numeric: tabular-nums; }
.note { border-left: 3px solid #d9a514; padding-left: 10px; }
.slices { display: flex; gap: 8px; }
figure { margin: 0; text-align: center; }
figure img { display: block; }
figcaption { width: 0; min-width: 100%; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.study img { margin: 4px 12px 4px 0; vertical-align: top; }
.tag { display: inline-block; padding: 0 8px; border-radius: 10px; font-size: 13px; font-weight: 600; color: #fff;
       background: #5b6575; print-color-adjust: exact; }
.tag.missed, .tag.fails { background: #b3188a; }
.tag.hit, .tag.blocked, .tag.holds { background: #087a56; }
@media print {
  body { background: none; padding: 0; font-size: 12px; }
  form, #more { display: none; }
  h2 { break-after: avoid; }
  .scene img { max-height: 60vh; width: auto; }
  .slices { zoom: 0.7; }
}
</style>
)html";

constexpr const char* htmlControls = R"html(<form id="controls" hidden>
<input id="search" type="search" placeholder="Filter by name" aria-label="Filter by name">
<label>Show <select id="show"><option value="">everything</option><option value="missed">missed</option>
<option value="hit blocked">hit or blocked</option><option value="clear">clear</option>
<option value="pair">pairs</option><option value="line">sight lines</option></select></label>
<label>Sort by <select id="sort"><option value="rank">worst first</option><option value="area">overlap</option>
<option value="reads">reads</option><option value="name">name</option></select></label>
<span id="count" role="status"></span></form>
)html";

constexpr const char* htmlScript = R"html(<script>
(() => {
  const byId = id => document.getElementById(id);
  const rest = byId("rest") ? byId("rest").content.children : [];
  const all = [...document.querySelectorAll("article"), ...rest].map((card, rank) => ({
    card, rank, ...card.dataset, name: card.querySelector("h3").lastChild.textContent.toLowerCase()}));
  const orders = {
    rank: (a, b) => a.rank - b.rank,
    area: (a, b) => b.area - a.area,
    reads: (a, b) => b.reads - a.reads,
    name: (a, b) => a.name < b.name ? -1 : a.name > b.name ? 1 : 0};
  const page = 300;
  let limit = page;
  function show() {
    const text = byId("search").value.toLowerCase();
    const wanted = byId("show").value.split(" ").filter(Boolean);
    const found = all.filter(f => f.name.includes(text) &&
                                  (!wanted.length || wanted.includes(f.kind) || wanted.includes(f.verdict)));
    const shown = found.sort(orders[byId("sort").value]).slice(0, limit);
    byId("findings").replaceChildren(...shown.map(f => f.card));
    byId("count").textContent = `Showing ${shown.length} of ${found.length}`;
    byId("more").hidden = shown.length === found.length;
  }
  byId("controls").hidden = false;
  byId("controls").addEventListener("input", () => { limit = page; show(); });
  byId("controls").addEventListener("submit", event => event.preventDefault());
  byId("more").addEventListener("click", () => { limit += 3 * page; show(); });
  show();
})();
</script>
)html";

} // namespace hitscope
