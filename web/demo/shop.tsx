// The demo shop. Its pages come from its own server, as any shop's do, so it works while the API does not.

import { h, render } from "preact";
import { useState } from "preact/hooks";
import type { Schema } from "../base/api.ts";
import { Bag, type Lines, useLines, visitor } from "./bag.tsx";
import { coloursOf, Drawing, type Product, priceOf, stockOf } from "./catalogue.tsx";
import { address, LANGUAGES, language, price, words } from "./words.ts";

interface Store {
  key: string;
  products: Product[];
  customer: Schema["Customer"];
}

const DEPARTMENTS = ["all", "female", "male", "children"] as const;
const MOST_BUTTONS = 12; // more sizes than this go in a list
const asked = new URLSearchParams(location.search);

const departmentOf = ({ kind, sex }: Product) => (kind === "children" ? kind : sex);

function Cards({ products }: { products: Product[] }) {
  return (
    <ul class="cards">
      {products.map((product) => (
        <li key={product.id}>
          <a href={address({ product: product.id })}>
            <Drawing product={product} />
            {product.title}
          </a>
          <p>{price(priceOf(product))}</p>
        </li>
      ))}
    </ul>
  );
}

function SizePicker({ product, stock }: { product: Product; stock: string[] }) {
  if (product.sizes.length > MOST_BUTTONS)
    return (
      <label class="list">
        {words.size}
        <select id="size" name="size" required>
          <option value="">{words.select}</option>
          {product.sizes.map((size) => (
            <option key={size} value={size} disabled={!stock.includes(size)}>
              {size}
            </option>
          ))}
        </select>
      </label>
    );
  return (
    <fieldset id="size" class="choices">
      <legend>{words.size}</legend>
      {product.sizes.map((size) => (
        // A size that sells out gets a new button, as a disabled one that stayed checked would pass for a choice.
        <label key={`${size} ${stock.includes(size)}`}>
          <input type="radio" name="size" value={size} required disabled={!stock.includes(size)} />
          {size}
        </label>
      ))}
    </fieldset>
  );
}

function ProductPage({ product, store, lines, change }: Lines & { product: Product; store: Store }) {
  const [colour, setColour] = useState(coloursOf(product)[0]);
  const [added, setAdded] = useState("");
  const others = store.products.filter((other) => other !== product);
  const addToBag = (event: Event) => {
    event.preventDefault();
    const { size, easefit_token: token } = Object.fromEntries(new FormData(event.target as HTMLFormElement)) as Record<
      string,
      string
    >;
    if (!size) return;
    change((all) => [...all, { id: crypto.randomUUID(), product: product.id, size, colour, token }]);
    setAdded(`${words.size} ${size} ${words.added}`);
  };
  const offer = (other: Product) => ({
    id: other.id,
    title: other.title,
    url: address({ product: other.id }),
    stock: stockOf(other),
  });
  const isCustomer = lines.some((line) => line.isOrdered);
  return (
    <>
      <div class="product">
        <Drawing product={product} colour={colour} />
        <form onSubmit={addToBag}>
          <div>
            <h1>{product.title}</h1>
            <p class="price">{price(priceOf(product))}</p>
          </div>
          <fieldset class="choices">
            <legend>{words.colour}</legend>
            {coloursOf(product).map((one) => (
              <label key={one}>
                <input type="radio" name="colour" checked={one === colour} onChange={() => setColour(one)} />
                <i class={one} />
                {words[one]}
              </label>
            ))}
          </fieldset>
          <SizePicker product={product} stock={stockOf(product, colour)} />
          {h("easefit-size", {
            ref: (element: Element | null) => element?.setAttribute("key", store.key), // Preact keeps `key` for itself
            product: product.id,
            picker: "#size",
            lang: asked.get("lang"),
            alternatives: JSON.stringify(others.map(offer)),
            ...(isCustomer && { customer: store.customer.id, signature: store.customer.signature }),
          })}
          <button type="submit" class="main">
            {words.add}
          </button>
          <p role="status" class="line">
            {added} {added && <a href={address({ page: "bag" })}>{words.checkout}</a>}
          </p>
          <p>{words.delivery}</p>
        </form>
      </div>
      <h2>{words.more}</h2>
      <Cards products={others.filter((other) => departmentOf(other) === departmentOf(product)).slice(0, 4)} />
    </>
  );
}

function Shop({ store }: { store: Store }) {
  const bag = useLines();
  const { products } = store;
  const page = asked.get("page");
  const department = DEPARTMENTS.find((one) => one === page);
  const product = products.find(({ id }) => id === (asked.get("product") ?? "wrap-dress")) ?? products[0];
  const speak = ({ currentTarget }: { currentTarget: HTMLSelectElement }) => {
    asked.set("lang", currentTarget.value);
    location.search = String(asked);
  };
  return (
    <>
      <aside>
        {words.banner} <a href="../console/index.html">{words.console}</a>
      </aside>
      <header>
        <a class="name" href={address({ page: "all" })}>
          Demo shop
        </a>
        <nav>
          {DEPARTMENTS.map((one) => (
            <a key={one} href={address({ page: one })} aria-current={one === department && "page"}>
              {words[one]}
            </a>
          ))}
        </nav>
        <a href={address({ page: "bag" })}>
          {words.bag} ({bag.lines.filter((line) => !line.isOrdered).length})
        </a>
        <select aria-label={words.language} value={language} onChange={speak}>
          {Object.entries(LANGUAGES).map(([tag, name]) => (
            <option key={tag} value={tag}>
              {name}
            </option>
          ))}
        </select>
      </header>
      <main>
        {page === "bag" ? (
          <Bag {...bag} products={products} />
        ) : department || !product ? (
          <>
            <h1>{words[department ?? "all"]}</h1>
            <Cards products={products.filter((one) => department === "all" || departmentOf(one) === department)} />
          </>
        ) : (
          <ProductPage {...bag} product={product} store={store} />
        )}
      </main>
    </>
  );
}

document.documentElement.lang = language;
const response = await fetch(`/demo-shop.json?visitor=${visitor}`);
render(
  response.ok ? (
    <Shop store={await response.json()} />
  ) : (
    <main>
      The demo shop runs under <code>easefit serve</code>, with its demo store.
    </main>
  ),
  document.body,
);
