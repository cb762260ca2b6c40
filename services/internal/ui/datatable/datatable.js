// Adds sorting and searching to each table that has data-rows.
{
  // Only so many rows are laid out until the reader asks for all, which keeps a large class quick.
  const firstRows = 100;
  const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

  /** @param {string} text is returned in lower case, without accents. */
  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
   * @returns {HTMLElementTagNameMap[Tag]}
   */
  const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

  /**
   * @param {HTMLTableCellElement} a
   * @param {HTMLTableCellElement} b
   */
  const compare = (a, b) => {
    if (a.dataset.value && b.dataset.value) return Number(a.dataset.value) - Number(b.dataset.value);
    return collator.compare(a.textContent.trim(), b.textContent.trim());
  };

  /** @param {HTMLTableElement} table */
  const enhance = (table) => {
    const body = table.tBodies[0];
    const headers = [...table.rows[0].cells];
    const rows = [...body.rows].map((row) => ({ row, text: fold(row.textContent) }));
    const noun = table.dataset.rows;
    const search = create("input", { type: "search", placeholder: "Search", ariaLabel: `Search the ${noun}` });
    const count = create("span", { className: "muted", role: "status" });
    const more = create("button", { type: "button", className: "table-more" });
    let limit = firstRows;

    const draw = () => {
      const words = fold(search.value).split(/\s+/);
      const found = rows.filter(({ text }) => words.every((word) => text.includes(word)));
      body.replaceChildren(...found.slice(0, limit).map(({ row }) => row));
      count.textContent = found.length === rows.length ? `${rows.length} in all` : `${found.length} of ${rows.length}`;
      more.textContent = `Show all ${found.length} ${noun}`;
      more.hidden = found.length <= limit;
    };
    const showAll = () => {
      limit = Infinity;
      draw();
    };

    /** @param {HTMLTableCellElement} header */
    const sortBy = (header) => {
      const direction = header.ariaSort === "ascending" ? -1 : 1;
      for (const other of headers) other.ariaSort = null;
      header.ariaSort = direction > 0 ? "ascending" : "descending";
      rows.sort((a, b) => direction * compare(a.row.cells[header.cellIndex], b.row.cells[header.cellIndex]));
      draw();
    };

    for (const header of headers) {
      const button = create("button", { type: "button", className: "sort", textContent: header.textContent });
      button.addEventListener("click", () => sortBy(header));
      header.replaceChildren(button);
    }
    search.addEventListener("input", draw);
    more.addEventListener("click", showAll);
    addEventListener("beforeprint", showAll);
    const tools = create("div", { className: "table-tools" });
    tools.append(search, count);
    table.parentElement?.before(tools);
    table.parentElement?.after(more);
    draw();
  };

  for (const table of document.querySelectorAll("table")) {
    if (table.dataset.rows) enhance(table);
  }
}
