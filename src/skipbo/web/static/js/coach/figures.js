// Numbers as the reader's language writes them.

const { lang } = document.documentElement;
const tenths = { minimumFractionDigits: 1, maximumFractionDigits: 1 };

export const amount = new Intl.NumberFormat(lang, tenths).format;
export const signed = new Intl.NumberFormat(lang, { ...tenths, signDisplay: "exceptZero" }).format;
export const percent = new Intl.NumberFormat(lang, { style: "percent" }).format;
