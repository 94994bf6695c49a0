// Every value from the server enters the page as a text node, never as markup.

const $ = (selector, within = document) => within.querySelector(selector);

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function table(headers, rows) {
  const line = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, element("bdi", {}, cell))));
  return element("table", {}, line("th", headers), ...rows.map((cells) => line("td", cells)));
}

const signed = (value, digits) => (value < 0 ? "−" : "+") + Math.abs(value).toFixed(digits);

async function ask(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(new URL(path, location.origin), body ? post : {});
  const answer = await response.json().catch(() => ({ detail: response.statusText }));
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

function answering(section, render) {
  $("form", section).addEventListener("submit", async (event) => {
    event.preventDefault();
    $(".fault", section).textContent = "";
    try {
      $(".result", section).replaceChildren(...(await render()));
      showVersion();
    } catch (error) {
      $(".result", section).replaceChildren();
      $(".fault", section).textContent = error.message;
    }
  });
}

function recommendation({ why, score, parts }) {
  const sum = table(["Part", "Value"], parts.map((part) => [part.reason, signed(part.value, 3)]));
  return element("li", {}, why, element("details", {}, element("summary", {}, `Score ${score.toFixed(3)}`), sum));
}

// The text, with each term and each opinion marked. Offsets count code points, as Array.from does.
function marked(text, opinions) {
  const characters = Array.from(text);
  const spans = opinions
    .flatMap((opinion) => ["term", "opinion"].map((role) => (
      { role, opinion, start: opinion[`${role}_start`], end: opinion[`${role}_end`] })))
    .filter((span) => span.start !== null)
    .sort((a, b) => a.start - b.start);
  const nodes = [];
  let done = 0;
  for (const { role, opinion, start, end } of spans) {
    if (start < done) continue;
    const look = { className: `${role} ${opinion.polarity}`, title: `${opinion.aspect}: ${opinion.polarity}` };
    nodes.push(characters.slice(done, start).join(""), element("mark", look, characters.slice(start, end).join("")));
    done = end;
  }
  return element("blockquote", { dir: "auto" }, ...nodes, characters.slice(done).join(""));
}

async function suggestUsers() {
  const { rows } = await ask(`/users?${new URLSearchParams({ prefix: $("#user").value })}`);
  $("#users").replaceChildren(...rows.map((value) => element("option", { value })));
  return rows;
}

async function showVersion() {
  const health = await ask("/health");
  $("#version").textContent = `Version ${health.version}${health.synthetic ? ", trained on the synthetic sample" : ""} ·`;
  return health;
}

answering($("#recommend"), async () => {
  const { rows } = await ask("/recommend", { users: [$("#user").value], k: 5 });
  return [element("ol", {}, ...rows.map(recommendation))];
});

answering($("#analyze"), async () => {
  const [{ sentiment, confidence, opinions, text }] = (await ask("/analyze", { texts: [$("#text").value] })).rows;
  const rows = opinions.map((o) => [o.aspect, o.term ?? "–", o.opinion ?? "–", o.polarity, signed(o.score, 2)]);
  return [
    element("p", {}, "Overall: ", element("b", {}, sentiment), ` (${Math.round(100 * confidence)}% sure)`),
    marked(text ?? "", opinions),
    rows.length ? table(["Aspect", "Term", "Opinion", "Polarity", "Score"], rows) : "No opinion was found.",
  ];
});

$("#user").addEventListener("input", suggestUsers);

try {
  const { unanswered } = await showVersion();
  for (const query of ["recommend", "analyze"]) $(`#${query} .fault`).textContent = unanswered[query] ?? "";
  $("#user").value ||= (await suggestUsers())[0] ?? "";
} catch (error) {
  $("#version").textContent = error.message;
}
