// A sortable table that renders only its first rows, however many there are.

import { el } from "./dom.js";
import { number } from "./format.js";
import { button } from "./parts.js";

const ROWS_AT_FIRST = 50;
const ROWS_MORE = 200;
const NAME_ORDER = new Intl.Collator("en", { numeric: true });
const tableStates = new Map();

export function textColumn(title, value, cell = value, kind = "") {
  return { title, value, cell, kind, descends: false };
}

export function numberColumn(title, value, format = number, kind = "") {
  const cell = (row) => (value(row) === 0 ? el("span.zero", format(0)) : format(value(row)));
  return { title, value, cell, kind: `number ${kind}`, descends: true };
}

/** Rows keep their given order until a heading is pressed. A null value was not observed. */
export function table(name, columns, rows, keyOf) {
  if (!tableStates.has(name)) tableStates.set(name, { limit: ROWS_AT_FIRST });
  const state = tableStates.get(name);
  const sortedBy = columns.find((column) => column.title === state.sortedBy);
  const shown = (sortedBy ? sortRows(rows, sortedBy, state.descends) : rows).slice(0, state.limit);
  const bodyRow = (row) =>
    el(
      "tr",
      { key: keyOf(row) },
      columns.map((column) => el("td", { class: column.kind }, column.cell(row) ?? emptyCell())),
    );
  return [
    el(
      "div.scroller",
      el(
        "table",
        { "aria-label": name },
        el(
          "thead",
          el(
            "tr",
            columns.map((column) => heading(column, state)),
          ),
        ),
        el("tbody", shown.map(bodyRow)),
      ),
    ),
    shown.length < rows.length &&
      el(
        "p.more",
        `${number(shown.length)} of ${number(rows.length)}`,
        button("Show more", () => (state.limit += ROWS_MORE)),
      ),
  ];
}

function emptyCell() {
  return el("abbr.unobserved", { title: "not observed" }, "n/o");
}

function heading(column, state) {
  const sorted = state.sortedBy === column.title;
  const sort = () => {
    state.descends = sorted ? !state.descends : column.descends;
    state.sortedBy = column.title;
  };
  const order = state.descends ? "descending" : "ascending";
  return el(
    "th",
    { scope: "col", class: column.kind, "aria-sort": sorted ? order : null, title: column.hint },
    button(column.title, sort),
  );
}

/** What was not observed goes last either way. */
function sortRows(rows, column, descends) {
  const compare = (a, b) => {
    if (a == null || b == null) return (a == null) - (b == null);
    return (typeof a === "number" ? a - b : NAME_ORDER.compare(a, b)) * (descends ? -1 : 1);
  };
  return rows
    .map((row) => ({ row, value: column.value(row) }))
    .sort((a, b) => compare(a.value, b.value))
    .map(({ row }) => row);
}
