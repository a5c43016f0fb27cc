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
    const wanted = byId("show").value;
    const found = all.filter(f => f.name.includes(text) && (!wanted || wanted === f.kind || wanted === f.verdict));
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
