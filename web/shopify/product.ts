// A Shopify product as the snippet describes it, and where its cart forms are on the page.

export interface Variant {
  id: number;
  options: string[];
  available: boolean;
}

export const SNIPPET = "easefit-size[data-variants]";
const LISTED = 250; // Liquid gives no more of a product's variants
// Quick-add dialogs and product cards hold other products' pickers and forms, even inside this one's section.
const AREA = "dialog, [role=dialog], product-card, .card-wrapper";
const SECTION = `${AREA}, .shopify-section`;

export const variantsOf = (widget: HTMLElement): Variant[] => JSON.parse(widget.dataset.variants ?? "[]");
export const isCutShort = (variants: Variant[]) => variants.length >= LISTED;
export const variantField = (form: HTMLFormElement) =>
  form.elements.namedItem("id") as HTMLInputElement | HTMLSelectElement | null;
export const isBeside = (widget: Element, element: Element) => element.closest(AREA) === widget.closest(AREA);

/** The nearest forms that add this product. The snippet may be in a section of its own. */
export function cartForms(widget: HTMLElement): HTMLFormElement[] {
  const variants = variantsOf(widget);
  const isOwn = (form: HTMLFormElement) => {
    const id = variantField(form)?.value;
    return isBeside(widget, form) && (!id || isCutShort(variants) || variants.some((one) => String(one.id) === id));
  };
  for (let scope: Element | null = widget.closest(SECTION) ?? document.body; scope; scope = scope.parentElement) {
    const forms = [...scope.querySelectorAll<HTMLFormElement>('form[action*="/cart/add"]')].filter(isOwn);
    if (forms.length) return forms;
  }
  return [];
}

/** The part of the page that holds the product's picker. */
export const sectionOf = (widget: HTMLElement) => (cartForms(widget)[0] ?? widget).closest(SECTION) ?? document.body;
