const added = new WeakSet<Element>();

/** Keeps a hidden field in a form. With no value, one that was added here goes, and the page's own is emptied. */
export function setHiddenField(form: HTMLFormElement, name: string, value: string | null) {
  const field = form.querySelector<HTMLInputElement>(`input[name="${CSS.escape(name)}"]`);
  if (!field) {
    if (value)
      added.add(form.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name, value })));
  } else if (!value && added.has(field)) field.remove();
  else if (field.value !== (value ?? "")) field.value = value ?? ""; // a needless write would set off `watchPage`
}

/** Calls back soon after anything on the page may have changed, until the function that it returns is called. */
export function watchPage(callback: () => void) {
  let timer = 0;
  const soon = () => {
    timer ||= setTimeout(() => {
      timer = 0;
      callback();
    }, 30);
  };
  const observer = new MutationObserver(soon);
  const attributeFilter = ["value", "class", "disabled", "aria-disabled", "data-available", "data-variants"];
  observer.observe(document, { subtree: true, childList: true, attributeFilter });
  addEventListener("change", soon, true);
  return () => {
    observer.disconnect();
    removeEventListener("change", soon, true);
    clearTimeout(timer);
  };
}
