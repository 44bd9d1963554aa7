export const percent = (share: number, language?: string) =>
  new Intl.NumberFormat(language, { style: "percent" }).format(share);

/** To one decimal place, with the language's decimal mark. */
export const decimal = (number: number, language?: string) =>
  new Intl.NumberFormat(language, { maximumFractionDigits: 1, useGrouping: false }).format(number);
