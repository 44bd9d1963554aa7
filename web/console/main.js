// Signing in, and which page the address names.

import { chartPage } from "./chart.js";
import { chartsPage } from "./charts.js";
import { h } from "./dom.js";
import { api, card, field, form, redraw, signIn, soft, tell, title } from "./parts.js";
import { productsPage } from "./products.js";
import { returnsPage } from "./returns.js";
import { setupPage } from "./setup.js";

const PAGES = { charts: chartsPage, chart: chartPage, products: productsPage, returns: returnsPage, setup: setupPage };
const main = document.querySelector("main");
let turn = 0;

function signInPage() {
  const enter = async ({ key }) => {
    signIn.key = key.trim();
    await api("GET", "store");
    sessionStorage.setItem("easefit:key", signIn.key);
    redraw();
  };
  const key = field("Secret key", "key", { type: "password", required: true, placeholder: "sk_…" });
  return [
    title("Sign in"),
    card(
      "Your store",
      form("row", enter, key, h("button", { class: "main" }, "Sign in")),
      soft("This tab keeps the key until it is closed."),
    ),
  ];
}

async function draw() {
  const [name, ...path] = (location.hash.slice(1) || "charts").split("/");
  const mine = ++turn;
  let page;
  try {
    page = signIn.key
      ? await (Object.hasOwn(PAGES, name) ? PAGES[name] : chartsPage)(...path.map(decodeURIComponent))
      : signInPage();
  } catch (error) {
    page =
      error.status === 401 ? signInPage() : [title("That did not load"), h("p", { class: "fault" }, error.message)];
  }
  if (mine !== turn) return;
  main.replaceChildren(...page.filter(Boolean));
  main.querySelector("h1").focus();
  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = link.hash.startsWith(`#${name}`) ? "page" : null;
}

// Under `easefit serve`, the console opens on the demo store.
if (signIn.key === null && ["127.0.0.1", "localhost"].includes(location.hostname)) {
  signIn.key = await fetch("/demo-keys.json")
    .then((reply) => reply.json())
    .then(
      (keys) => keys.secret_key,
      () => null,
    );
}
addEventListener("hashchange", () => {
  tell("");
  draw();
});
addEventListener("redraw", draw);
draw();
