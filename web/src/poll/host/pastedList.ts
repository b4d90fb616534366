/** The last ones are what Word's bullets become in plain text. */
const BULLET = /^(?:[-*+–—·]\s+|[•◦▪▫‣⁃●○■□☐・\uf0a7\uf0b7]\s*|[o§]\t)(?:\[[ x]\]\s+)?(?=\S)/u;
const NUMBERING = /^[(（]?(\d+|[a-z])(?:[.)]\s+|[．）、]\s*)(?=\S)/iu;

const placeOf = (mark: string) => (/\d/.test(mark) ? Number(mark) : parseInt(mark, 36) - 9);

/**
 * The entries of a pasted list. Marks go only if every line has one, and numbers only if they count up from the start,
 * so "- 5" or "J. Smith" among others stays whole. A scale's numbers are its worths, so it keeps them.
 */
export function listedIn(pasted: string, keepsNumbers: boolean): string[] {
  const lines = pasted
    .split(/[\r\n\v\u2028\u2029]/)
    .map((line) => line.trim())
    .filter(Boolean);
  if (lines.every((line) => BULLET.test(line))) return lines.map((line) => line.replace(BULLET, ""));
  const isNumbered = lines.every((line, index) => placeOf(NUMBERING.exec(line)?.[1] ?? "") === index + 1);
  return isNumbered && !keepsNumbers ? lines.map((line) => line.replace(NUMBERING, "")) : lines;
}
