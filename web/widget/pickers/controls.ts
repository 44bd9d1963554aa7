// A page's radio buttons, drop-down lists and rows of buttons, read and worked as a shopper would.

export interface Control {
  value: string;
  label: string;
  isSelected: boolean;
  isSoldOut: boolean;
  isDisabled: boolean;
  select(): void;
}

export interface Group {
  name: string;
  element: Element;
  controls: Control[];
}

const SOLD_OUT = /[\s(:,–—-]*(sold.?out|out.?of.?stock|unavailable|ausverkauft|épuisée?|agotad[oa]|esaurit[oa]).*/i;
const MARKED = ":disabled, [aria-disabled=true], [data-option-available=false], [data-available=false], .disabled";
const SELECTED = ":checked, [aria-checked=true], [aria-pressed=true], [aria-selected=true], .selected, .active";
const BUTTONS = "button, [role=radio], [role=option], [data-value]";

function control(element: HTMLElement, label: Element, select = () => element.click()): Control {
  const text = label.textContent?.replace(/\s+/g, " ").trim() ?? "";
  const value = element.getAttribute("value") ?? element.dataset.value ?? text;
  // The value may be an id, and the text may add a remark, as in "M – only 2 left".
  const hasRemark = value && text.startsWith(value) && /^ ?[(:,–—-] ?\p{L}+ /u.test(text.slice(value.length));
  const isMarked = (one: Element) => one.matches(MARKED) || SOLD_OUT.test(one.className);
  return {
    value,
    label: hasRemark ? value : text.replace(SOLD_OUT, "") || value,
    isSelected: element.matches(SELECTED),
    // Dawn has those words, hidden, in the label of every radio button.
    isSoldOut: isMarked(element) || isMarked(label) || (element === label && SOLD_OUT.test(text)),
    isDisabled: element.matches(":disabled"),
    select,
  };
}

function listGroup(list: HTMLSelectElement): Group {
  const pick = (option: HTMLOptionElement) => () => {
    option.selected = true;
    for (const type of ["input", "change"]) list.dispatchEvent(new Event(type, { bubbles: true }));
  };
  const options = [...list.options].filter(({ value }) => value);
  return { name: list.name, element: list, controls: options.map((option) => control(option, option, pick(option))) };
}

/** The groups in or at `root`: its lists, then its radio buttons. */
export function groupsIn(root: Element): Group[] {
  const all = <E extends Element>(selector: string) =>
    (root.matches(selector) ? [root] : [...root.querySelectorAll(selector)]) as E[];
  return [...all<HTMLSelectElement>("select").map(listGroup), ...radioGroups(all("input[type=radio]"))];
}

export function radioGroups(radios: HTMLInputElement[]): Group[] {
  const groups: Group[] = [];
  for (const radio of radios) {
    const isItsOwn = ({ name, element }: Group) =>
      name === radio.name && element.closest("fieldset") === radio.closest("fieldset");
    if (!groups.some(isItsOwn)) groups.push({ name: radio.name, element: radio, controls: [] });
    groups.find(isItsOwn)?.controls.push(control(radio, radio.labels?.[0] ?? radio));
  }
  return groups;
}

export const buttonGroup = (element: Element): Group => ({
  name: element.ariaLabel ?? "",
  element,
  controls: [...element.querySelectorAll<HTMLElement>(BUTTONS)].map((button) => control(button, button)),
});
