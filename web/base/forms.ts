/** Keeps a hidden field in a form, and removes it when there is no value. A form that is right is not touched. */
export function setHiddenField(form: HTMLFormElement, name: string, value: string | null) {
  const field = form.querySelector<HTMLInputElement>(`input[name="${CSS.escape(name)}"]`);
  if (!value) field?.remove();
  else if (!field) form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  else if (field.value !== value) field.value = value;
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
