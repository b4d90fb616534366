/** The last ones are what Word's bullets become in plain text. */
const BULLET = /^(?:[-*+–—·]\s+|[•◦▪▫‣⁃●○■□☐・\uf0a7\uf0b7]\s*|[o§]\t)(?:\[[ x]\]\s+)?(?=\S)/u;
const NUMBERING = /^(?:[(（]?(\p{Nd}+|[ivx]+|\p{L})(?:[.)]\s+|[.)．）、](?!\p{Nd})\s*)|([①-⑳])\s*)(?=\S)/iu;
const ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx".split(" ");
const FIRST_MARKS = "1١۱१１①aаα";

/** Whether the marks count up from the start, in digits or letters of one script, or in Roman numerals. */
function countUp(marks: string[]) {
  const first = marks[0].charCodeAt(0);
  const inStep = (mark: string, place: number) =>
    place < 9 ? mark === String.fromCharCode(first + place) : mark !== "" && mark !== marks[place - 1];
  return (FIRST_MARKS.includes(marks[0]) && marks.every(inStep)) || marks.every((mark, place) => mark === ROMAN[place]);
}

/**
 * The entries of a pasted list. Marks go only if every line has one, and numbers only if they count up from the start,
 * so "- 5" or "J. Smith" among others stays whole.
 */
export function listedIn(pasted: string, keepsNumbers: boolean): string[] {
  const lines = pasted
    .split(/[\r\n\v\u2028\u2029]/)
    .map((line) => line.trim())
    .filter(Boolean);
  if (lines.every((line) => BULLET.test(line))) return lines.map((line) => line.replace(BULLET, ""));
  const marks = lines.map((line) => NUMBERING.exec(line)?.slice(1).join("").toLowerCase() ?? "");
  const mayBeInitials = lines.length === 2 && /^A\. /.test(lines[0]);
  return !keepsNumbers && !mayBeInitials && countUp(marks) ? lines.map((line) => line.replace(NUMBERING, "")) : lines;
}
