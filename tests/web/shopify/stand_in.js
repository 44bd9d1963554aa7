// The habits of Dawn 15 and Horizon 4 that matter to the snippet, as seen in their own scripts.

const isDawn = document.currentScript.dataset.like === "dawn";
const fetchPage = async (url) => new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");
let variantFetch;

// Both fetch the page again for the chosen values, and only then set the form's variant.
addEventListener("change", async ({ target }) => {
  const product = target.closest(".picker")?.closest(".product");
  if (!product) return;
  const ids = [...product.querySelector(".picker").querySelectorAll(":checked")].map(({ dataset }) => dataset.id);
  const mine = fetchPage(`${product.dataset.url}?option_values=${ids}`);
  variantFetch = mine;
  const page = await mine;
  if (variantFetch !== mine) return;
  variantFetch = null;
  const [picker, id] = [".picker", "[name=id]"].map((selector) => product.querySelector(selector));
  picker.before(page.querySelector(".picker"));
  id.value = page.querySelector("[name=id]").value;
  if (!isDawn) return picker.remove(); // and Horizon fires no event
  // Dawn keeps the old picker, hidden, for half a second.
  picker.hidden = true;
  for (const control of picker.querySelectorAll("input")) control.setAttribute("form", "none");
  setTimeout(() => picker.remove(), 500);
  id.dispatchEvent(new Event("change", { bubbles: true }));
});

addEventListener("submit", async (event) => {
  if (!event.target.matches("[action='/cart/add']")) return;
  event.preventDefault();
  if (isDawn || !variantFetch) return fetch("/cart/add", { method: "POST", body: new FormData(event.target) });
  // Horizon waits for the variant, and then sends its id alone.
  await variantFetch;
  const items = [{ id: Number(event.target.elements.id.value), quantity: 1 }];
  const headers = { "content-type": "application/json" };
  fetch("/cart/add", { method: "POST", headers, body: JSON.stringify({ items }) });
});

// Quick add shows another product outside any section. Dawn runs its scripts again, and Horizon never does.
document.querySelector("#quick").onclick = async ({ target }) => {
  const dialog = document.querySelector("body > dialog");
  const html = (await fetchPage(target.dataset.url)).querySelector(".product").outerHTML;
  if (isDawn) dialog.replaceChildren(new Range().createContextualFragment(html));
  else dialog.innerHTML = html;
  dialog.showModal();
};
