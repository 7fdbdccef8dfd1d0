// Draws the report from its JSON: an overview, and one module at a time. Whatever came from the
// user's files goes into the page as text nodes, and is never parsed as markup.
"use strict";

const GRADES = {
  native: { mark: "●", label: "Native", meaning: "Machine values, direct access and direct calls." },
  object: { mark: "◐", label: "Objects", meaning: "Makes or changes Python objects." },
  generic: { mark: "▲", label: "Generic", meaning: "Decides what to do from types at run time." },
  bytecode: { mark: "□", label: "Bytecode", meaning: "Run by the interpreter." },
};
const LINES_PER_BLOCK = 100;

const modules = JSON.parse(document.getElementById("data").textContent);
const main = document.querySelector("main");
let shownModule;

// Elements.

function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child || child === 0) node.append(child);
  return node;
}

const code = (text) => element("code", {}, text);
const quiet = (text) => element("span", { class: "quiet" }, text);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const heading = (tag, title, aside) => element(tag, {}, element("span", {}, title), " ", quiet(aside));

function address(module, line) {
  return `#${encodeURIComponent(module.name)}${line ? `:${line}` : ""}`;
}

const link = (module, line, ...content) => element("a", { href: address(module, line) }, ...content);

// Text between backticks is code.
function prose(text) {
  return text.split("`").map((part, index) => (index % 2 ? code(part) : part));
}

// Lets a long dotted name wrap at its dots.
function dotted(name) {
  return name.split(/(?<=\.)/).flatMap((part, index) => (index ? [element("wbr", {}), part] : part));
}

function mark(grade) {
  return element("span", { class: `mark ${grade}`, "aria-hidden": true }, GRADES[grade].mark);
}

function chip(grade) {
  const { label, meaning } = GRADES[grade];
  return element("span", { class: `chip ${grade}`, title: meaning }, mark(grade), ` ${label}`);
}

function tally(lines) {
  const counts = { native: 0, object: 0, generic: 0, bytecode: 0 };
  for (const line of lines) if (line?.grade) counts[line.grade] += 1;
  return counts;
}

function bar(counts) {
  const parts = Object.entries(counts).filter(([, count]) => count);
  const label = parts.map(([grade, count]) => `${GRADES[grade].label}: ${count}`).join(", ");
  return element(
    "span",
    { class: "bar", role: "img", "aria-label": label || "No code", title: label },
    parts.map(([grade, count]) => element("span", { class: grade, style: `flex: ${count}` })),
  );
}

function totals(lines) {
  const counts = tally(lines);
  const items = Object.entries(counts).map(([grade, count]) =>
    element("li", {}, mark(grade), ` ${GRADES[grade].label} `, quiet(counted(count, "line"))),
  );
  return [bar(counts), element("ul", { class: "totals" }, items)];
}

// Tables.

// A column has a `title`, a `key` to sort by, and perhaps a `cell`. A narrow page leaves out the
// `minor` ones. Earlier rows win ties.
function sortableTable(id, columns, rows, firstColumn, limit) {
  let sorted = firstColumn;
  let descending = true;
  const body = element("tbody", {});
  const more = element("button", { type: "button" }, `Show all ${rows.length}`);
  const style = ({ numeric, minor }) => ({
    class: `${numeric ? "numeric" : ""} ${minor ? "minor" : ""}`,
  });
  const headers = columns.map((column) => {
    const button = element("button", { type: "button", title: column.help }, column.title);
    button.onclick = () => {
      descending = column === sorted ? !descending : Boolean(column.numeric);
      sorted = column;
      draw();
    };
    return element("th", { scope: "col", ...style(column) }, button);
  });
  more.onclick = () => {
    const firstNew = limit;
    limit = Infinity;
    draw();
    body.rows[firstNew].querySelector("a").focus();
  };

  function draw() {
    const compare = (a, b) => (sorted.numeric ? a - b : a.localeCompare(b, "en", { numeric: true }));
    const order = (a, b) => compare(sorted.key(a), sorted.key(b)) * (descending ? -1 : 1);
    const cells = (row) =>
      columns.map((each) => element("td", style(each), (each.cell ?? each.key)(row)));
    body.replaceChildren();
    for (const row of [...rows].sort(order).slice(0, limit)) body.append(element("tr", {}, cells(row)));
    for (const header of headers) header.removeAttribute("aria-sort");
    const direction = descending ? "descending" : "ascending";
    headers[columns.indexOf(sorted)].setAttribute("aria-sort", direction);
    more.hidden = rows.length <= limit;
  }

  draw();
  const table = element("table", { id }, element("thead", {}, element("tr", {}, headers)), body);
  return element("div", { class: "table" }, table, more);
}

const moduleColumn = {
  title: "Module",
  key: (row) => row.module.name,
  cell: (row) => quiet(dotted(row.module.name)),
};

function functionRows(module) {
  return module.functions
    .map((each) => {
      const counts = tally(each.lines.map((number) => module.lines[number - 1]));
      return { ...each, module, counts, share: counts.native / (each.lines.length || 1) };
    })
    .sort((a, b) => a.line - b.line);
}

function functionTable(shown, limit) {
  const rows = shown.flatMap(functionRows).sort((a, b) => b.generic - a.generic);
  if (!rows.length) return [];
  const score = {
    title: "Loop score",
    help: "Generic operations in loops, times 10 for each further level of nesting",
    numeric: true,
    key: (row) => row.score,
    cell: (row) => (row.bytecode ? "–" : row.score.toLocaleString("en")),
  };
  const count = (title, name) => ({
    title,
    numeric: true,
    minor: true,
    key: (row) => row[name],
    cell: (row) => (row.bytecode ? "–" : row[name]),
  });
  const columns = [
    {
      title: "Function",
      key: (row) => row.name,
      cell: (row) => [
        link(row.module, row.line, code(dotted(row.name))),
        row.bytecode && quiet(" keeps its bytecode"),
      ],
    },
    shown.length > 1 ? moduleColumn : { title: "Line", numeric: true, minor: true, key: (row) => row.line },
    score,
    count("Generic in loops", "inLoops"),
    count("Generic in all", "generic"),
    {
      title: "Native lines",
      numeric: true,
      minor: shown.length > 1,
      key: (row) => row.share,
      cell: (row) => [`${Math.round(100 * row.share)}%`, bar(row.counts)],
    },
  ];
  return [
    heading("h2", "Functions", "Choose a heading to sort."),
    sortableTable("functions", columns, rows, score, limit),
  ];
}

function suggestionRows(module) {
  const rows = new Map();
  module.lines.forEach((line, index) => {
    for (const { suggestion, line: target } of line.notes ?? []) {
      if (!suggestion) continue;
      const key = JSON.stringify(suggestion);
      if (!rows.has(key)) {
        rows.set(key, { ...suggestion, module, line: index + 1, target, lines: 0, inLoops: 0 });
      }
      rows.get(key).lines += 1;
      if (line.depth) rows.get(key).inLoops += 1;
    }
  });
  return [...rows.values()];
}

function suggestionTable(shown, limit) {
  const rows = shown.flatMap(suggestionRows).sort((a, b) => b.lines - a.lines);
  if (!rows.length) return [];
  const text = (row) => (row.name ? `${row.name}: ${row.annotation}` : `-> ${row.annotation}`);
  const inLoops = { title: "In loops", numeric: true, key: (row) => row.inLoops };
  const columns = [
    {
      title: "Annotation",
      key: text,
      cell: (row) => link(row.module, row.target ?? row.line, code(text(row))),
    },
    {
      title: "For",
      key: (row) => row.owner,
      cell: (row) => [quiet(row.owner ? `${row.form} of ` : row.form), code(dotted(row.owner))],
    },
    ...(shown.length > 1 ? [{ ...moduleColumn, minor: true }] : []),
    { title: "Lines helped", numeric: true, minor: true, key: (row) => row.lines },
    inLoops,
  ];
  return [
    heading("h2", "Suggested annotations", "Inferred from uses, so check that each is true."),
    sortableTable("suggestions", columns, rows, inLoops, limit),
  ];
}

// Source lines.

const KEYWORDS =
  "and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|" +
  "global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield";
const TOKEN = new RegExp(
  String.raw`(?<comment>#.*)|(?<quote>"""|'''|"|')|(?<![\p{L}\p{N}_])` +
    String.raw`(?:(?<keyword>${KEYWORDS})|None|True|False|\d[\w.]*)(?![\p{L}\p{N}_])`,
  "gsu",
);

// Gives a function that colours each line in turn, since a string may go on to the next.
function highlighter() {
  let quote = "";
  function endOfString(text, at) {
    while (at < text.length && !text.startsWith(quote, at)) at += text[at] === "\\" ? 2 : 1;
    const end = Math.min(at + quote.length, text.length);
    if (at < text.length || (quote.length === 1 && at === text.length)) quote = "";
    return end;
  }
  return (text) => {
    const parts = [];
    let at = 0;
    const take = (end, kind) => {
      const part = text.slice(at, end);
      if (part) parts.push(kind ? element("span", { class: kind }, part) : part);
      at = end;
    };
    if (quote) take(endOfString(text, 0), "literal");
    for (let match; (TOKEN.lastIndex = at), (match = TOKEN.exec(text)); ) {
      take(match.index);
      const { groups } = match;
      quote = groups.quote ?? "";
      const end = quote ? endOfString(text, at + quote.length) : at + match[0].length;
      take(end, groups.comment ? "comment" : groups.keyword ? "keyword" : "literal");
    }
    take(text.length);
    return parts;
  };
}

function explanation(module, line, number) {
  const paragraph = (...content) => element("p", {}, ...content);
  const paragraphs = (line.notes ?? []).map((note) =>
    element(
      "p",
      { class: note.suggestion && "suggestion" },
      prose(note.text),
      note.line && note.line !== number && [" ", link(module, note.line, `Line\u00a0${note.line}`)],
    ),
  );
  if (line.grade === "native") paragraphs.push(paragraph(GRADES.native.meaning));
  if (line.bytecode) {
    const lead = line.grade === "bytecode" ? "" : "The rest of this line is not compiled. ";
    paragraphs.push(paragraph(lead, prose(line.bytecode)));
  }
  if (line.best) {
    paragraphs.push(paragraph(quiet("With the suggested annotations it compiles as "), chip(line.best)));
  }
  return paragraphs.length ? paragraphs : [paragraph("A compiled function starts here.")];
}

function detail(module, line, number) {
  const section = (kind, title, content) =>
    element("section", { class: kind }, element("h3", {}, title), content);
  const types = line.types?.flatMap(({ name, type, machine }) => [
    element("dt", {}, code(name)),
    element("dd", {}, type === "object" ? quiet("unknown") : code(type), machine && [quiet(" as "), code(machine)]),
  ]);
  const where = line.depth ? `, inside ${counted(line.depth, "loop")}` : "";
  const title = line.grade ? GRADES[line.grade].label + where : "Function";
  return element(
    "div",
    { class: "detail" },
    section("why", title, explanation(module, line, number)),
    types && section("types", "Inferred types", element("dl", {}, types)),
    line.cpp && section("cpp", "C++", element("pre", { tabindex: 0 }, line.cpp)),
  );
}

function sourceLine(module, line, number, highlight) {
  const drawn = (kind, label) => element("span", { class: kind, "data-label": label });
  const hasAdvice = line.notes?.some((note) => note.suggestion);
  const tag = (hasAdvice ? "✎ advice   " : "") + (line.generic ? `${line.generic} generic` : "");
  const grade = GRADES[line.grade];
  const indent = line.text.search(/[^ ]|$/);
  const parts = [
    drawn("number", number),
    element("span", {
      class: "mark",
      "data-label": grade?.mark,
      role: grade && "img",
      "aria-label": grade?.label,
    }),
    element("span", { class: "text", style: `--indent: ${indent}ch` }, highlight(line.text)),
    tag && drawn("tag", tag),
  ];
  const id = `line-${number}`;
  if (!line.grade && !line.cpp) return element("div", { id, class: "row" }, parts);

  const shade = `row ${line.grade ?? ""} ${line.generic && line.depth ? "hot" : ""}`;
  const details = element("details", { id }, element("summary", { class: shade }, parts));
  details.addEventListener("toggle", () => details.append(detail(module, line, number)), {
    once: true,
  });
  return details;
}

function source(module) {
  const highlight = highlighter();
  const blocks = [];
  module.lines.forEach((line, index) => {
    if (index % LINES_PER_BLOCK === 0) blocks.push(element("div", { class: "block" }));
    blocks.at(-1).append(sourceLine(module, line, index + 1, highlight));
  });
  return blocks.length ? element("div", { class: "source" }, blocks) : quiet("The file is empty.");
}

// Views.

function overview() {
  const python = modules.length ? `for CPython ${modules[0].python}` : "";
  return [
    heading("h1", counted(modules.length, "module"), python),
    ...totals(modules.flatMap((module) => module.lines)),
    ...functionTable(modules, 20),
    ...suggestionTable(modules, 10),
  ];
}

function moduleView(module) {
  return [
    heading("h1", dotted(module.name), `${module.file}, for CPython ${module.python}`),
    ...totals(module.lines),
    ...functionTable([module], 8),
    ...suggestionTable([module], 5),
    heading("h2", "Source", "Open a line for its types and C++. Keys n and p step through the generic lines."),
    source(module),
  ];
}

function reveal(line) {
  if (line.matches("details")) line.open = true;
  line.querySelector("summary")?.focus({ preventScroll: true });
  line.scrollIntoView({ block: "center" });
}

function route() {
  const [name, number] = location.hash.slice(1).split(":");
  const named = modules.find((each) => encodeURIComponent(each.name) === name);
  const module = named ?? (modules.length === 1 ? modules[0] : null);
  if (module !== shownModule) {
    const isFirstView = shownModule === undefined;
    shownModule = module;
    main.replaceChildren(...(module ? moduleView(module) : overview()));
    document.title = `${module ? `${module.name} – ` : ""}py2cpp report`;
    markShownModule()?.scrollIntoView({ block: "nearest" });
    if (!isFirstView) main.focus();
    scrollTo(0, 0);
  }
  const line = document.getElementById(`line-${number}`);
  if (line) reveal(line);
}

function stepToGeneric(event) {
  const direction = { n: 1, p: -1 }[event.key];
  const isTyping = event.target.matches("input") || event.ctrlKey || event.metaKey || event.altKey;
  if (!direction || isTyping || !shownModule) return;
  const current = document.activeElement.closest("details");
  const { lines } = shownModule;
  let number = current ? Number(current.id.slice("line-".length)) : 0;
  do number += direction;
  while (lines[number - 1] && !lines[number - 1].generic);
  if (!lines[number - 1]) return;
  if (current) current.open = false;
  reveal(document.getElementById(`line-${number}`));
}

// Gives the package that a module is listed under, and its name there.
function placeOf({ name, file }) {
  if (file === "__init__.py") return [name, "__init__"];
  const dot = name.lastIndexOf(".");
  return [name.slice(0, Math.max(dot, 0)), name.slice(dot + 1)];
}

function drawModuleList() {
  const wanted = document.getElementById("module-filter").value.toLowerCase();
  const matching = modules.filter((module) => module.name.toLowerCase().includes(wanted));
  const packages = Map.groupBy(matching, (module) => placeOf(module)[0]);
  const entry = (module) => {
    const label = element("span", {}, placeOf(module)[1]);
    return element("li", {}, link(module, 0, label, bar(tally(module.lines))));
  };
  const group = (name) =>
    element("li", {}, name && element("h2", {}, dotted(name)), element("ul", {}, packages.get(name).map(entry)));
  const home = element("li", {}, element("a", { href: "#" }, "All modules"));
  document.getElementById("modules").replaceChildren(home, ...[...packages.keys()].sort().map(group));
  markShownModule();
}

function markShownModule() {
  document.querySelector("nav [aria-current]")?.removeAttribute("aria-current");
  const entry = document.querySelector(`nav a[href="${shownModule ? address(shownModule) : "#"}"]`);
  entry?.setAttribute("aria-current", "page");
  return entry;
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

document.getElementById("legend").append(...Object.keys(GRADES).map((grade) => element("li", {}, chip(grade))));
document.getElementById("theme").onclick = switchTheme;
document.getElementById("module-filter").oninput = drawModuleList;
document.querySelector("nav").hidden = modules.length < 2;
addEventListener("hashchange", route);
addEventListener("keydown", stepToGeneric);
// Following the link that the address already has changes no hash.
main.addEventListener("click", ({ target }) => {
  if (target.closest("a")?.hash === location.hash) route();
});
drawModuleList();
route();
