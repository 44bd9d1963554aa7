// A Shopify product's picker: its stock from the variants, and its selection from the theme's own controls.

import { type Group, groupsIn } from "../widget/pickers/controls.ts";
import type { Picker } from "../widget/pickers/picker.ts";
import { cartForms, isBeside, isCutShort, sectionOf, type Variant, variantField, variantsOf } from "./product.ts";

type Options = Picker["options"];

function optionsOf(names: string[], variants: Variant[], listed?: string[][]): Options {
  const valuesAt = (at: number) => listed?.[at] ?? [...new Set(variants.flatMap(({ options }) => options[at] ?? []))];
  return names.map((name, at) => ({ name, values: valuesAt(at) }));
}

/** Each option's controls, told by their values. Waists and lengths may have the same, so names break a tie. */
function groupsFor(widget: HTMLElement, options: Options): (Group | undefined)[] {
  const left = new Set(groupsIn(sectionOf(widget)).filter(({ element }) => isBeside(widget, element)));
  return options.map(({ name = "", values }) => {
    const merit = (group: Group) => {
      const shared = group.controls.filter(({ value }) => values.includes(value)).length;
      const isNamed = group.name.toLowerCase().includes(name.toLowerCase());
      return shared / Math.max(values.length, group.controls.length) + (shared && isNamed ? 1 : 0);
    };
    const [best] = [...left].filter((group) => merit(group) > 0.5).sort((one, other) => merit(other) - merit(one));
    if (best) left.delete(best);
    return best;
  });
}

export function shopifyPicker(widget: HTMLElement): Picker {
  const variants = variantsOf(widget);
  const { options: names = "[]", values: listed = "null" } = widget.dataset;
  const options = optionsOf(JSON.parse(names), variants, JSON.parse(listed));
  const groups = groupsFor(widget, options);
  const [field] = cartForms(widget).map(variantField);
  // The controls change at once. The form's variant follows only after the theme has fetched it.
  const inForm = variants.find(({ id }) => String(id) === field?.value) ?? variants[0];
  const selected = groups.map(
    (group, at) => group?.controls.find((one) => one.isSelected)?.value ?? inForm?.options[at],
  );
  const variantFor = (places: number[], values: string[]) =>
    variants.find((one) => one.options.every((value, at) => value === (values[places.indexOf(at)] ?? selected[at])));
  const controlAt = (place = 0, value?: string) => groups[place]?.controls.find((one) => one.value === value);
  return {
    options,
    isInStock: (places, values) => {
      const variant = variantFor(places, values);
      if (variant || !isCutShort(variants)) return variant?.available ?? false;
      // Of a variant that Liquid left out, the theme's marks tell, but only beside the values that are selected.
      const isMarked = (place: number, at: number) =>
        controlAt(place, values[at])?.isSoldOut &&
        places.every((other, index) => other >= place || selected[other] === values[index]);
      return !places.some(isMarked);
    },
    select: (places, values) => {
      const changing = places.filter((place, at) => selected[place] !== values[at]).sort();
      const valueAt = (place: number) => values[places.indexOf(place)];
      if (changing.every((place) => controlAt(place, valueAt(place)))) {
        // A theme may redraw its controls after each change, so they are found again.
        for (const place of changing)
          groupsFor(widget, options)
            [place]?.controls.find(({ value }) => value === valueAt(place))
            ?.select();
        return true;
      }
      const id = String(variantFor(places, values)?.id);
      const listedVariant = field && groupsIn(field)[0]?.controls.find(({ value }) => value === id);
      if (listedVariant) listedVariant.select();
      else if (id === "undefined" || widget.closest("dialog, [role=dialog]")) return false;
      else location.assign(`?variant=${id}`);
      return true;
    },
  };
}

/** Another product's picker, from Shopify's Ajax API. A size is in stock if any colour of it is. */
export async function fetchedPicker(url: string): Promise<Picker> {
  const response = await fetch(`${url.split("?")[0]}.js`, { signal: AbortSignal.timeout(10_000) });
  const { options, variants }: { options: Options; variants: Variant[] } = await response.json();
  return {
    options: options.map(({ name, values }) => ({ name, values })),
    isInStock: (places, values) =>
      variants.some((one) => one.available && places.every((place, at) => one.options[place] === values[at])),
    select: () => false,
  };
}
