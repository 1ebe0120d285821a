"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const find = selector => document.querySelector(selector);
// The matrix grows by this many rows as it is scrolled, so its size costs nothing up front.
const ROWS_AT_ONCE = 100;
const UNPRINTABLE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

const visible = text =>
  String(text).replace(UNPRINTABLE, c => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);

// make("td.note", child, [children]): anything that is not an element becomes a text node.
function make(tagAndClasses, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const child of children.flat())
    element.append(child instanceof Node ? child : visible(child));
  return element;
}

const line = (tag, cells) => make("tr", cells.map(cell => make(tag, cell)));
const columnName = column => `${column.label} ${column.device.id}`;
const columnHead = column => [column.label, make("div.note", column.device.id)];

// Two header lines: each driver, over the columns that ran on it.
function tableHead(title, indexes) {
  const drivers = [];
  for (const index of indexes) {
    const {driver} = data.columns[index];
    if (drivers.at(-1)?.driver === driver)
      drivers.at(-1).cell.colSpan += 1;
    else
      drivers.push({driver, cell: make("th.driver.note", driver)});
  }
  return [make("tr", make("th"), drivers.map(each => each.cell)),
          line("th", [title, ...indexes.map(index => columnHead(data.columns[index]))])];
}

// Verdicts

function verdictCard(column) {
  const {device, verdict} = column;
  const tallies = Object.entries(data.groups).flatMap(([group, name]) => {
    const tally = column.tallies[group];
    const counts = data.outcomes.map(o => tally[o] && make(`span.count.${o}`, tally[o]));
    return counts.some(Boolean) ? [line("td", [name, ...counts])] : [];
  });
  const facts = Object.entries(column.facts).filter(([, value]) => value);
  return make(
    `article.card.${verdict.tone}`,
    make("h3", column.label, " ", make("span.note", device.id)),
    make("p.note", `${device.name}, ${device.platform}`),
    make("p.verdict", verdict.found || verdict.text),
    make("p", [verdict.found && `${verdict.text}.`, ...verdict.caveats].join(" ")),
    make("p.note.totals", `As the run counted: ${column.totals}`),
    make("table.tallies", line("th.note", ["", ...data.outcomes]), tallies),
    make("table.facts", facts.map(fact => line("td", fact))),
    make("details", make("summary.note", `${device.libraries.length} libraries loaded`),
         make("pre", device.libraries.join("\n"))));
}

// Causes and areas

function showCases(filters) {
  for (const control of find("#filters").querySelectorAll("input, select"))
    control.value = String(filters[control.id] ?? "").replace(/[\r\n]/g, " ");
  applyFilters();
  find("#cases").scrollIntoView();
}

function link(text, filters) {
  const button = make("button.link", text);
  button.onclick = () => showCases(filters);
  return button;
}

function causeBlock(cause) {
  const tone = {new: "failed", quality: "skipped", "missing error": "partial", leak: "partial"};
  const where = cause.columns.map(index => columnName(data.columns[index])).join(", ");
  const count = `${cause.cases.length} ${cause.cases.length === 1 ? "case" : "cases"}`;
  const about = [cause.name, cause.layer, cause.tracker].filter(Boolean).join(" · ");
  return make(
    "details.cause",
    make("summary", make(`span.status.${tone[cause.severity] ?? "failed"}`, cause.severity || "unrated"),
         " ", cause.reason, " ", make("span.note", `${where} · ${count}`)),
    make("p.note", about),
    make("ul", cause.cases.map(key => make("li", link(key.join(" "), {search: key.join(" ")})))));
}

function areaCell(area, index) {
  const cell = area.cells[index];
  if (!cell)
    return "";
  const counts = data.outcomes.filter(o => cell.tally[o]).map(o => `${cell.tally[o]} ${o}`);
  const found = link(cell.found, {area: area.name, device: index, outcome: "failed"});
  return [cell.found ? make("div.failed", found) : "", make("div.note", counts.join(", "))];
}

// The matrix

function detailParts(variant) {
  const result = variant.result;
  if (!result)
    return {"Skipped because": variant.reason || "no reason was given"};
  const known = result.causes ?? [result.expectation].filter(Boolean);
  return {
    "Failures": result.failures?.map(failure => failure.message).join("\n"),
    "Subject": [result.subject, result.clause].filter(Boolean).join(", "),
    "Runs": result.runs && `it failed in ${result.runs.failed} of ${result.runs.total} runs`,
    "Blame": result.blame?.reason,
    "Known": known.flatMap(cause => [cause.reason, cause.tracker]).filter(Boolean).join("\n"),
    "Emulated by syclit": result.emulated?.join("; "),
    "Rows not run": Object.entries(result.rows?.not_run ?? {}).map(([row, why]) => `${row}: ${why}`).join("\n"),
    "Stacks": result.failures?.find(failure => failure.stack)?.stack,
    "Last driver calls": result.calls,
    "Rerun": result.rerun,
  };
}

function variantDetails(variant, column) {
  const parts = Object.entries(detailParts(variant)).filter(([, text]) => text);
  return [make("h3", `${variant.case} on ${columnName(column)}`),
          ...parts.flatMap(([name, text]) => [make("h4.note", name), make("pre", text)])];
}

function detailsRow(cell, column, width) {
  const content = make("td", cell.others.flatMap(variant => variantDetails(variant, column)));
  content.colSpan = width;
  return make(`tr.details.${cell.outcome}`, content);
}

function statusCell(row, index) {
  const cell = row.cells[index];
  if (!cell)
    return make("span.note", "not run");
  const failed = cell.others.filter(variant => variant.outcome === "failed").length;
  const notes = [cell.group !== "required" && data.groups[cell.group],
                 failed && cell.variants > 1 && `${failed} of ${cell.variants} variants`];
  return [statusButton(cell, data.columns[index]), make("div.note", notes.filter(Boolean).join(", "))];
}

function statusButton(cell, column) {
  if (!cell.others.length)
    return make("span.status.passed", cell.status);
  const button = make(`button.status.${cell.outcome}`, cell.status);
  let details = null;
  button.ariaExpanded = false;
  button.onclick = () => {
    const row = button.closest("tr");
    details?.remove();
    details = details ? null : detailsRow(cell, column, row.cells.length);
    if (details)
      row.after(details);
    button.ariaExpanded = Boolean(details);
  };
  return button;
}

function searchText(row) {
  const messages = Object.values(row.cells).flatMap(cell => cell.others).flatMap(
    ({reason, result}) => reason ?? result?.failures?.flatMap(f => [f.message, f.cause]) ?? []);
  return [row.test, row.case, row.sentence, ...row.clauses, ...messages].join(" ").toLowerCase();
}

const view = {rows: [], columns: [], shown: 0};

function showMore() {
  const body = find("#matrix tbody");
  const end = Math.min(view.rows.length, view.shown + ROWS_AT_ONCE);
  for (; view.shown < end; ++view.shown) {
    const row = view.rows[view.shown];
    const about = [row.sentence, ...row.clauses].filter(Boolean).join(" · ");
    const name = [`${row.test} `, make("b", row.case), make("div.note", about)];
    const cells = view.columns.map(index => statusCell(row, index));
    body.append(line("td", [name, ...cells]));
  }
  find("#more").hidden = view.shown === view.rows.length;
}

function applyFilters() {
  const [search, area, group, outcome, device] =
    ["#search", "#area", "#group", "#outcome", "#device"].map(selector => find(selector).value);
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const fits = cell =>
    cell && (!outcome || cell.outcome === outcome) && (!group || cell.group === group);
  view.columns = device ? [Number(device)] : [...data.columns.keys()];
  view.rows = data.rows.filter(
    row => (!area || row.area === area) && view.columns.some(index => fits(row.cells[index])) &&
           words.every(word => (row.text ??= searchText(row)).includes(word)));
  view.shown = 0;
  find("#matrix thead").replaceChildren(...tableHead("Case", view.columns));
  find("#matrix tbody").replaceChildren();
  find("#matrix").scrollTop = 0;
  find("#matches").value = `${view.rows.length} of ${data.rows.length} cases`;
  showMore();
}

function addOptions(selector, entries) {
  for (const [value, name] of entries)
    find(selector).add(new Option(visible(name), value));
}

// Coverage and skips

function clauseCounts(tally) {
  const counts = data.outcomes.filter(o => tally[o]).map(
    outcome => make(`div.count.${outcome}`, `${tally[outcome]} ${outcome}`));
  return tally.passed || tally.failed ? counts : [make("div.count.partial", "untested"), ...counts];
}

function coverageBlock(spec) {
  const list = items => make("ul.clauses", items.map(item => make("li", item)));
  const outside = Object.entries(spec.outside).map(
    ([topic, clauses]) => [`${topic} `, make("span.note", clauses.join(", "))]);
  const rows = spec.cited.map(
    ({number, title, tallies}) => line("td", [`${number} ${title}`, ...tallies.map(clauseCounts)]));
  return make(
    "div",
    make("h3", spec.title),
    make("h4.count.partial", `Runtime clauses that no case tested here: ${spec.untested.length}`),
    list(spec.untested),
    outside.length ? [make("h4.count.partial", "Outside this suite"), list(outside)] : [],
    make("h4", `Clauses with cases: ${rows.length}`),
    make("div.pane",
         make("table", make("thead", tableHead("Clause", spec.columns)), make("tbody", rows))));
}

function skipsCard(column) {
  const rows = column.skips.map(([reason, count]) => line("td", [count, reason || "no reason"]));
  return make("div.card", make("h3", columnName(column)),
              rows.length ? make("table.facts", rows) : make("p.note", "None"));
}

find("#verdicts").append(...data.columns.map(verdictCard));
if (!data.columns.length)
  find("#verdicts").append(make("p.verdict.failed", "No device was tested"));
find("#causes .pane").append(...data.causes.map(causeBlock));
find("#causes").hidden = !data.causes.length;
const everyColumn = [...data.columns.keys()];
find("#areas thead").append(...tableHead("Area", everyColumn));
find("#areas tbody").append(...data.areas.map(area => line(
  "td", [link(area.name, {area: area.name}), ...everyColumn.map(index => areaCell(area, index))])));
find("#coverage").append(...data.coverage.map(coverageBlock));
find("#skips .cards").append(...data.columns.map(skipsCard));
addOptions("#area", data.areas.map(({name}) => [name, name]));
addOptions("#group", Object.entries(data.groups));
addOptions("#outcome", data.outcomes.map(outcome => [outcome, outcome]));
addOptions("#device", data.columns.map(columnName).entries());
find("#filters").oninput = applyFilters;
find("#more").onclick = showMore;
applyFilters();
new IntersectionObserver(([entry]) => entry.isIntersecting && showMore()).observe(find("#more"));
