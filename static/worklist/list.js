// The list itself. It lives here and nowhere else.
export const list = { header: [], columns: {}, traits: {}, mapping: {}, cases: [], unscored: [], unsaved: false };

// A workbook's number or date is its text, value and format.
export const cellText = (cell) => (Array.isArray(cell) ? cell[0] : (cell ?? ""));

export function replaceList(scored) {
  Object.assign(list, scored, { unsaved: false });
  sort();
}

// `scored` is the server's answer about some cases, which may have gained columns.
export function mergeIntoList(scored, replaced) {
  Object.assign(list, { header: scored.header, columns: scored.columns, unsaved: true });
  const others = list.cases.filter((entry) => entry !== replaced);
  // Once one case has an identifier, every row needs one.
  if (scored.cases.some((entry) => entry.identity) && !list.traits.has_ids) {
    for (const entry of others) setCells(entry, "participant_id", entry.id);
    list.traits.has_ids = true;
  }
  list.cases = [...others, ...scored.cases];
  sort();
}

export function rowsOf(entries) {
  const rows = entries.flatMap((entry) => entry.rows.map((cells, index) => [entry.numbers[index], cells]));
  rows.sort(([one], [other]) => one - other);
  const { header, traits, mapping } = list;
  return { header, traits, mapping, numbers: rows.map(([number]) => number), rows: rows.map(([, cells]) => cells) };
}

// With its totals and notes, which stay at the foot.
export function wholeList(cases = list.cases) {
  const sent = rowsOf(cases);
  const numbers = [...sent.numbers, ...list.unscored.map(() => 0)];
  return { ...sent, numbers, rows: [...sent.rows, ...list.unscored], unscored: list.unscored.length };
}

// The whole list as it would be with some of one case's cells changed. The list itself is untouched.
export function withChanges(entry, changes) {
  const layout = { header: [...list.header], columns: { ...list.columns } };
  const copies = new Map(list.cases.map((one) => [one, { ...one, rows: one.rows.map((cells) => [...cells]) }]));
  // Once one case has an identifier, every row needs one.
  if (!list.traits.has_ids && changes.some(([, name]) => name === "participant_id")) {
    for (const { rows, id } of copies.values()) putCell(layout, rows[0], "participant_id", id);
  }
  for (const [row, name, text] of changes) putCell(layout, copies.get(entry).rows[row], name, text);
  return { ...wholeList([...copies.values()]), header: layout.header };
}

// Adds the column if it is missing.
function putCell({ header, columns }, cells, name, text) {
  const column = (columns[name] ??= header.push(name) - 1);
  while (cells.length < column) cells.push("");
  cells[column] = text;
}

function setCells(entry, name, text) {
  for (const cells of entry.rows) putCell(list, cells, name, text);
}

function sort() {
  list.cases.sort((one, other) => (one.rank > other.rank) - (one.rank < other.rank) || one.numbers[0] - other.numbers[0]);
}
