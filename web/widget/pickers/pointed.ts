// The picker that the `picker` attribute points at.

import { buttonGroup, type Group, groupsIn, radioGroups } from "./controls.ts";
import type { Picker } from "./picker.ts";

/** The matches that are nearest to the widget, so that a page can have several products. */
function pointedAt(widget: Element): Element[] {
  const selector = widget.getAttribute("picker");
  try {
    for (let scope = widget.parentElement; scope && selector; scope = scope.parentElement)
      if (scope.querySelector(selector)) return [...scope.querySelectorAll(selector)];
  } catch {} // a mistyped selector points at nothing, and the advice still works
  return [];
}

function groupsOf(elements: Element[]): Group[] {
  if (elements.every((element) => element instanceof HTMLInputElement)) return radioGroups(elements);
  return elements.flatMap((element) => (groupsIn(element).length ? groupsIn(element) : buttonGroup(element)));
}

export function pointedPicker(widget: Element): Picker | undefined {
  const groups = groupsOf(pointedAt(widget));
  if (!groups.length) return undefined;
  const controlsFor = (places: number[], values: string[]) =>
    places.map((place, at) => groups[place]?.controls.find(({ label }) => label === values[at]));
  return {
    options: groups.map(({ name, controls }) => ({ name, values: controls.map(({ label }) => label) })),
    // A length that is marked as sold out is so only in the waist that is selected, if one is.
    isInStock: (places, values) => {
      const controls = controlsFor(places, values);
      const isElsewhere = (place: number, at: number) =>
        groups[place]?.controls.some((one) => one.isSelected && one !== controls[at]);
      return !controls.some(
        (one, own) => one?.isSoldOut && !places.some((place, at) => at !== own && isElsewhere(place, at)),
      );
    },
    // Choosing the first part may redraw the second, so the page is read again for each.
    select: (places, values) =>
      places.every((place, at) => {
        const control = groupsOf(pointedAt(widget))[place]?.controls.find(({ label }) => label === values[at]);
        if (!control || control.isDisabled) return false;
        if (!control.isSelected) control.select();
        return true;
      }),
  };
}

/** The picker's form, where it has one, carries the token. */
export function pointedForm(widget: Element) {
  const [element] = pointedAt(widget);
  return element && ((element as HTMLInputElement).form ?? element.closest("form") ?? widget.closest("form"));
}
