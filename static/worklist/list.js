// The list itself. It lives here and nowhere else.
export const list = { header: [], columns: {}, decimal_commas: false, cases: [], unsaved: false };

export function replaceList(scored) {
  Object.assign(list, scored, { unsaved: false });
  sort();
}

// `scored` is the server's answer about some cases, which may have gained columns.
export function mergeIntoList(scored, replaced) {
  Object.assign(list, { header: scored.header, columns: scored.columns, unsaved: true });
  const others = list.cases.filter((entry) => entry !== replaced);
  const idColumn = list.columns.participant_id;
  // Once one case has an identifier, every row needs one.
  if (scored.cases.some((entry) => entry.rows[0][idColumn]) && !others.some((entry) => entry.rows[0][idColumn])) {
    for (const entry of others) setCells(entry, "participant_id", entry.name);
  }
  list.cases = [...others, ...scored.cases];
  sort();
}

export function recordDecision(entry, answers) {
  for (const [name, text] of Object.entries(answers)) {
    entry[name] = text;
    setCells(entry, name, text);
  }
  list.unsaved = true;
}

export function rowsOf(entries) {
  const rows = entries.flatMap((entry) => entry.rows.map((cells, index) => [entry.numbers[index], cells]));
  rows.sort(([one], [other]) => one - other);
  const { header, decimal_commas } = list;
  return { header, decimal_commas, numbers: rows.map(([number]) => number), rows: rows.map(([, cells]) => cells) };
}

function setCells(entry, name, text) {
  const column = (list.columns[name] ??= list.header.push(name) - 1);
  for (const cells of entry.rows) {
    while (cells.length < column) cells.push("");
    cells[column] = text;
  }
}

function sort() {
  list.cases.sort((one, other) => (one.rank > other.rank) - (one.rank < other.rank) || one.numbers[0] - other.numbers[0]);
}
