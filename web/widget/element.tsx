// <easefit-size key="pk_…" product="…">. It shows nothing until it knows that it can help.

import { render } from "preact";
import { client } from "../base/api.ts";
import { setHiddenField, watchPage } from "../base/forms.ts";
import { type Detail, Widget } from "./app.tsx";
import { ATTRIBUTES, type Page, readPage } from "./page.ts";
import { pointedForm } from "./pickers/pointed.ts";
import { Shopper } from "./shopper.ts";
import styles from "./styles.css";

const shoppers = new Map<string, Shopper>();

function shopperOf({ api, key }: Page) {
  const shopper = shoppers.get(key) ?? new Shopper(client(api, key), `easefit:${key.split("_")[1]}`);
  shoppers.set(key, shopper);
  return shopper;
}

class SizeFinder extends HTMLElement {
  static observedAttributes = ATTRIBUTES;
  /** That of the latest advice, for the order line. */
  token: string | null = null;
  #root = this.attachShadow({ mode: "open" });
  #unwatch?: () => void;
  #isDue = false;
  #carrier?: [HTMLFormElement, string];

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    this.#root.adoptedStyleSheets = [sheet];
    // The theme's own listeners, such as a variant picker's, must not take these for the page's.
    for (const type of ["keydown", "keyup", "input"])
      this.#root.addEventListener(type, (event) => event.stopPropagation());
  }

  connectedCallback() {
    this.attributeChangedCallback();
  }

  disconnectedCallback() {
    this.attributeChangedCallback();
  }

  // Several attributes may be set in a row, and a theme may move the element, so it is drawn once they are done.
  attributeChangedCallback() {
    if (!this.#isDue) queueMicrotask(this.#draw);
    this.#isDue = true;
  }

  #draw = () => {
    this.#isDue = false;
    if (this.isConnected && this.matches("[picker], [data-variants]")) this.#unwatch ??= watchPage(this.#draw);
    else {
      this.#unwatch?.();
      this.#unwatch = undefined;
    }
    const page = this.isConnected ? readPage(this) : undefined;
    const widget = page?.key && page.product && (
      <Widget key={`${page.api} ${page.key} ${page.product}`} page={page} shopper={shopperOf(page)} emit={this.#emit} />
    );
    render(widget, this.#root);
    this.#carryToken();
  };

  #emit = (type: "advice" | "select", detail: Detail) => {
    this.token = detail.token;
    this.#carryToken();
    this.dispatchEvent(new CustomEvent(`easefit:${type}`, { bubbles: true, composed: true, detail }));
  };

  #carryToken() {
    const [form, name] = [pointedForm(this), this.getAttribute("token-field") ?? "easefit_token"];
    // A field that is no longer kept current must not keep its token.
    if (this.#carrier && (this.#carrier[0] !== form || this.#carrier[1] !== name))
      setHiddenField(...this.#carrier, null);
    this.#carrier = form ? [form, name] : undefined;
    if (form) setHiddenField(form, name, this.token);
  }
}

if (!customElements.get("easefit-size")) customElements.define("easefit-size", SizeFinder);
