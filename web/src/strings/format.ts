/** The language of the strings in this folder. Numbers and dates follow the reader's own locale and time zone. */
export const LANGUAGE = "en";
export const DIRECTION = "ltr";

const numbers = new Intl.NumberFormat(undefined, { maximumFractionDigits: 1 });
const averages = new Intl.NumberFormat(undefined, { maximumFractionDigits: 2 });
const percentFormats: Intl.NumberFormat[] = [];
const plurals = new Intl.PluralRules(LANGUAGE);
const relativeTimes = new Intl.RelativeTimeFormat(LANGUAGE, { numeric: "auto", style: "short" });

export const formatNumber = (value: number) => numbers.format(value);
export const formatAverage = (value: number) => averages.format(value);

/** Whether whole percentages, or those with this many decimals, tell the truth about these counts. */
function areFaithful(counts: number[], whole: number, decimals: number) {
  const all = 100 * 10 ** decimals;
  const rounded = (count: number) => Math.round((count * all) / whole);
  const levels = [...new Set([whole, ...counts, 0])].sort((a, b) => b - a);
  const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
  if (decimals === 0 && sum(counts) === whole && sum(counts.map(rounded)) !== all) return false;
  // Past one decimal, only all, nothing and the lead are worth more digits.
  const telling = decimals === 0 ? levels : [...new Set([...levels.slice(0, 3), ...levels.slice(-2)])];
  return new Set(telling.map(rounded)).size === telling.length;
}

/** Each count's share, with as few decimals as keep a near thing from looking like a draw, like all or like nothing. */
export function formatShares(counts: number[], whole: number): string[] {
  let decimals = 0;
  while (whole > 0 && !areFaithful(counts, whole, decimals)) decimals++;
  const percents = (percentFormats[decimals] ??= new Intl.NumberFormat(undefined, {
    style: "percent",
    maximumFractionDigits: decimals,
  }));
  return counts.map((count) => percents.format(whole ? count / whole : 0));
}

/** "1 vote", "1,200 votes". */
export function counted(count: number, one: string, other: string) {
  return `${formatNumber(count)} ${plurals.select(count) === "one" ? one : other}`;
}

export function formatDateTime(time: number | string) {
  const options = {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  } as const;
  const sameYear = new Date(time).getFullYear() === new Date().getFullYear();
  return new Date(time).toLocaleString(undefined, sameYear ? options : { ...options, year: "numeric" });
}

/** "now", "5 min. ago", "yesterday". */
export function formatAge(ageMs: number) {
  const minutes = Math.floor(ageMs / 60_000);
  if (minutes < 1) return relativeTimes.format(0, "second");
  if (minutes < 60) return relativeTimes.format(-minutes, "minute");
  if (minutes < 24 * 60) return relativeTimes.format(-Math.floor(minutes / 60), "hour");
  return relativeTimes.format(-Math.floor(minutes / (24 * 60)), "day");
}

/** What follows "every": "45 seconds", "minute", "2 hours". */
export function formatInterval(seconds: number): string {
  const [count, unit] =
    seconds % 60 ? [seconds, "second"] : seconds % 3600 ? [seconds / 60, "minute"] : [seconds / 3600, "hour"];
  return count === 1 ? unit : `${formatNumber(count)} ${unit}s`;
}

/** "4:05", "1:00:00". */
export function formatCountdown(leftMs: number) {
  const seconds = Math.max(0, Math.ceil(leftMs / 1000));
  const minutes = Math.floor(seconds / 60);
  const padded = (count: number) => String(count % 60).padStart(2, "0");
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${padded(minutes)}`}:${padded(seconds)}`;
}

/** The length that the server's limits count: code points after NFC, without space at either end. */
export const textLength = (text: string) => [...text.trim().normalize("NFC")].length;

const RIGHT_TO_LEFT_START = /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;

/** The direction of a list that is mostly in one script, whatever the page's own direction. */
export const directionOf = (texts: string[]) =>
  texts.filter((text) => RIGHT_TO_LEFT_START.test(text)).length * 2 > texts.length ? "rtl" : undefined;
